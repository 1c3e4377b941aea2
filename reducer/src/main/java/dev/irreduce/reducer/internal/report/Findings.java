package dev.irreduce.reducer.internal.report;

import dev.irreduce.oracles.Rate;
import dev.irreduce.oracles.Survey;
import dev.irreduce.reducer.internal.evidence.SideFindings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What a run learned about the failure, apart from how small it gets.
 *
 * @param rule what counted as the same failure
 * @param survey how the result fares on other targets, if any were named
 */
public record Findings(String rule, List<SideFindings.Finding> others, Optional<Survey> survey) {
  String describe(Rate rate) {
    StringBuilder text = new StringBuilder("Failure: " + rule + "\n");
    if (!rate.isSteady()) {
      text.append(
          String.format(
              Locale.ROOT,
              "It is flaky: it showed in %d of %d runs (%.0f%%).\n",
              rate.hits(),
              rate.runs(),
              100 * rate.share()));
    }
    others.forEach(
        other ->
            text.append("Also found, in ")
                .append(other.file())
                .append(": ")
                .append(other.signature())
                .append('\n'));
    survey.ifPresent(
        targets -> {
          Table table = new Table("target", "class", "root cause");
          targets.rows().forEach(row -> table.add(row.name(), row.result().words(), row.cause()));
          text.append('\n')
              .append(table)
              .append(targets.conclusion().isEmpty() ? "" : targets.conclusion() + "\n")
              .append('\n');
        });
    return text.toString().replaceAll("[\\p{Cc}&&[^\n]]", "");
  }
}
