package dev.irreduce.reducer.internal.pipeline;

import static java.util.stream.Collectors.joining;

import dev.irreduce.reducer.Report;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.io.Json;
import java.util.Optional;

/** The list of a dump log's sections. */
public record DumpReport(DumpLog log) implements Report {
  @Override
  public String summary() {
    Table table = new Table("section", "line", "when", "pass", "flag", "on", "note");
    Optional<DumpLog.Section> trouble = log.trouble();
    for (DumpLog.Section each : log.sections()) {
      String note =
          failed(each, trouble)
              ? "failed"
              : trouble.equals(Optional.of(each))
                  ? "the next pass failed"
                  : each.internal() ? "internal" : "";
      table.add(
          each.number(), each.line(), when(each), each.pass(), each.flag(), each.scope(), note);
    }
    return table.toString();
  }

  @Override
  public String json() {
    Optional<DumpLog.Section> trouble = log.trouble();
    return log.sections().stream()
        .map(
            each ->
                Json.object()
                        .put("section", each.number())
                        .put("line", each.line())
                        .put("when", when(each))
                        .put("pass", each.pass())
                        .put("flag", each.flag())
                        .put("on", each.scope())
                        .put("failed", failed(each, trouble))
                        .put("internal", each.internal())
                    + "\n")
        .collect(joining());
  }

  private static String when(DumpLog.Section section) {
    return section.before() ? "before" : "after";
  }

  private static boolean failed(DumpLog.Section section, Optional<DumpLog.Section> trouble) {
    return section.failed() || (section.before() && trouble.equals(Optional.of(section)));
  }
}
