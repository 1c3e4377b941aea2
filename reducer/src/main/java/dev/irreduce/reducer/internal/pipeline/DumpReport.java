package dev.irreduce.reducer.internal.pipeline;

import static java.util.stream.Collectors.joining;

import dev.irreduce.reducer.DumpListing;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.io.Json;
import java.util.List;
import java.util.Optional;

/** Lists the sections of a dump log, as values, as a table and as JSON. */
public record DumpReport(DumpLog log) implements DumpListing {
  @Override
  public List<Section> sections() {
    Optional<DumpLog.Section> trouble = log.trouble();
    return log.sections().stream()
        .map(
            each ->
                new Section(
                    each.number(),
                    each.line(),
                    each.before(),
                    each.pass(),
                    each.flag(),
                    each.scope(),
                    each.failed() || (each.before() && trouble.equals(Optional.of(each))),
                    each.internal()))
        .toList();
  }

  @Override
  public String summary() {
    Table table = new Table("section", "line", "when", "pass", "flag", "on", "note");
    int trouble = log.trouble().map(DumpLog.Section::number).orElse(0);
    for (Section each : sections()) {
      String note =
          each.failed()
              ? "failed"
              : each.number() == trouble
                  ? "the next pass failed"
                  : each.internal() ? "internal" : "";
      table.add(
          each.number(), each.line(), when(each), each.pass(), each.flag(), each.scope(), note);
    }
    return table.toString();
  }

  @Override
  public String json() {
    return sections().stream()
        .map(
            each ->
                Json.object()
                        .put("section", each.number())
                        .put("line", each.line())
                        .put("when", when(each))
                        .put("pass", each.pass())
                        .put("flag", each.flag())
                        .put("on", each.scope())
                        .put("failed", each.failed())
                        .put("internal", each.internal())
                    + "\n")
        .collect(joining());
  }

  private static String when(Section section) {
    return section.before() ? "before" : "after";
  }
}
