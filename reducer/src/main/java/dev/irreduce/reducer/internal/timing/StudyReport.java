package dev.irreduce.reducer.internal.timing;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.io.Json;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A study's table and findings, for people and as JSON. */
record StudyReport(Study study, List<Effect> findings) {
  private List<Row> rows() {
    return Stream.of(List.of(study.base()), study.singles(), List.of(study.opposite()))
        .flatMap(List::stream)
        .toList();
  }

  private List<String> noise() {
    return study.factors().stream()
        .filter(
            factor -> findings.stream().noneMatch(finding -> finding.factors().contains(factor)))
        .toList();
  }

  String text() {
    StringBuilder text = new StringBuilder(table(rows())).append('\n');
    for (int i = 0; i < findings.size(); i++) {
      text.append("Finding ")
          .append(i + 1)
          .append(": ")
          .append(findings.get(i).summary())
          .append('\n');
      findings.get(i).details().forEach(line -> text.append("  ").append(line).append('\n'));
      text.append('\n');
    }
    if (study.base().status() != Row.Status.OK) {
      text.append(study.base().name()).append(" itself is WRONG, so times are not judged.\n");
    } else {
      text.append(findings.isEmpty() ? "No finding. " : "")
          .append(study.base().name())
          .append(" differs from itself by up to ")
          .append(Effect.times(study.noise()))
          .append(noise().isEmpty() ? ".\n" : ". Noise: " + String.join(", ", noise()) + "\n");
    }
    return text.toString().replaceAll("[\\p{Cc}&&[^\n]]", "?");
  }

  private String table(List<Row> rows) {
    int width = Math.max(40, rows.stream().mapToInt(row -> row.name().length()).max().orElse(0));
    BiFunction<String, List<String>, String> line =
        (name, cells) ->
            name
                + " ".repeat(width - name.length())
                + String.format(
                    Locale.ROOT, "%10s%10s  %s\n", cells.get(0), cells.get(1), cells.get(2));
    return line.apply("variant", List.of("min ms", "vs " + study.base().name(), "result"))
        + rows.stream()
            .map(
                row ->
                    line.apply(
                        row.name(),
                        row.least().isEmpty()
                            ? List.of("-", "-", row.status().label())
                            : List.of(
                                String.format(Locale.ROOT, "%.2f", row.least().orElseThrow()),
                                Effect.times(study.ratio(row)),
                                row.status().label())))
            .collect(joining());
  }

  ObjectNode json() {
    ObjectNode json = Json.object().put("noise_ratio", study.noise());
    ArrayNode variants = json.putArray("variants");
    rows().forEach(row -> describe(row, variants.addObject()));
    ArrayNode pairs = json.putArray("pairs");
    study
        .pairs()
        .forEach(
            pair -> describe(pair.row(), pairs.addObject()).put("interact", study.interacts(pair)));
    ArrayNode found = json.putArray("findings");
    for (Effect finding : findings) {
      ObjectNode each =
          found
              .addObject()
              .put("kind", Text.label(finding.kind()))
              .put("summary", finding.summary());
      each.set("passes", Json.array(finding.factors()));
      each.set("details", Json.array(finding.details()));
    }
    return json.set("noise", Json.array(noise()));
  }

  private ObjectNode describe(Row row, ObjectNode json) {
    json.put("variant", row.name()).put("result", row.status().label());
    row.least().ifPresent(least -> json.put("min_ms", least).put("ratio", study.ratio(row)));
    row.counters()
        .ifPresent(
            counted -> {
              counted.pageFaults().ifPresent(faults -> json.put("page_faults", faults));
              counted.peakBytes().ifPresent(bytes -> json.put("peak_bytes", bytes));
            });
    return json;
  }
}
