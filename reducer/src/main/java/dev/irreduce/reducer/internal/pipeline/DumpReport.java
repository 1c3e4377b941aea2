package dev.irreduce.reducer.internal.pipeline;

import static java.util.stream.Collectors.joining;

import dev.irreduce.reducer.DumpListing;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.io.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lists the sections of a dump log, as values, as a table and as JSON. */
public record DumpReport(DumpLog log) implements DumpListing {
  private static final int MOST_UNGROUPED = 100;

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
    for (List<Section> group : groups(trouble)) {
      Section each = group.get(0);
      String scope = group.size() == 1 ? each.scope() : Text.count(group.size(), "symbol");
      String note =
          each.failed()
              ? "failed"
              : each.number() == trouble
                  ? "the next pass failed"
                  : each.internal() ? "internal" : "";
      table.add(each.number(), each.line(), when(each), each.pass(), each.flag(), scope, note);
    }
    return table.toString();
  }

  /**
   * In a long log, puts together the sections of one pass on different functions, as far as no pass
   * on the whole program comes between them. A failed section stays alone.
   */
  private Collection<List<Section>> groups(int trouble) {
    List<Section> sections = sections();
    List<DumpLog.Section> dumps = log.sections();
    Map<String, List<Section>> groups = new LinkedHashMap<>();
    Map<String, Integer> runs = new HashMap<>();
    int lastAlone = 0;
    for (Section each : sections) {
      String symbol = log.symbolOf(dumps.get(each.number() - 1));
      String key = "";
      if (sections.size() <= MOST_UNGROUPED
          || symbol.isEmpty()
          || each.failed()
          || each.number() == trouble) {
        lastAlone = each.number();
        runs.clear();
      } else {
        // A pipeline may run one pass twice on each function.
        String pass = when(each) + " " + each.pass() + " " + each.flag();
        key = pass + " " + runs.merge(pass + " " + symbol, 1, Integer::sum);
      }
      groups.computeIfAbsent(lastAlone + " " + key, absent -> new ArrayList<>()).add(each);
    }
    return groups.values();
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
