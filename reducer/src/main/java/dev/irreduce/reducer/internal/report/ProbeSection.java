package dev.irreduce.reducer.internal.report;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.reducer.internal.document.DisplayLimits;
import dev.irreduce.reducer.internal.document.Document;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.judge.Attempt;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The report's sections on the probes. After the search, each op of the result is taken away once
 * to see whether the failure needs it; that call is the op's probe.
 */
final class ProbeSection {
  private ProbeSection() {}

  static void addTo(Document page, ReportData data, DisplayLimits limits) {
    page.heading("Why each op is left");
    if (data.conclusion.isEmpty() || data.conclusion.get().witnesses().isEmpty()) {
      page.paragraph("No op was probed. That is done when a run finishes with ops left.");
      return;
    }
    Conclusion end = data.conclusion.get();
    Map<Integer, Attempt> byCall = new HashMap<>();
    for (Attempt attempt : data.run.history().attempts()) {
      byCall.put(attempt.call(), attempt);
    }
    Table table = new Table("line", "op", "call", "tag", "hypothesis", "verdict", "conclusion");
    int needed = 0;
    for (Conclusion.Witness witness : end.witnesses()) {
      Attempt probe = byCall.get(witness.call().orElse(-1));
      if (probe == null) {
        table.add(witness.line(), witness.op(), "", "", "", "", "not probed");
        continue;
      }
      Verdict verdict = probe.outcome().verdict();
      needed += verdict == Verdict.DISAPPEARS ? 1 : 0;
      table.add(
          witness.line(),
          witness.op(),
          probe.call(),
          probe.tag().label(),
          probe.hypothesis(),
          Text.label(verdict),
          meaning(probe.outcome()));
    }
    page.paragraph(
        String.format(
            "A probe made the failure vanish for %s of %s.%s",
            Text.number(needed),
            Text.count(table.size(), "op"),
            needed == table.size()
                ? ""
                : " The others are not shown to be needed. One that cannot go by itself, such as a"
                    + " function or a terminator, may have no probe."));
    page.table(limits.fit(table));
    passing(page, data, byCall.get(end.passingCall().orElse(-1)), limits);
  }

  private static String meaning(Outcome outcome) {
    return switch (outcome.verdict()) {
      case DISAPPEARS -> "needed";
      case CHANGES -> "no proof: it failed otherwise, with " + outcome.signature();
      case INVALID -> "no proof: the variant was invalid";
      case TIMEOUT -> "no proof: the variant timed out";
      case INCONCLUSIVE -> "no proof: the test could not run";
      case WEAKENS -> "no proof: the failure only became rarer";
      case SURVIVES -> "no proof: the failure stayed";
    };
  }

  private static void passing(
      Document page, ReportData data, @Nullable Attempt probe, DisplayLimits limits) {
    page.heading("Nearest passing variant");
    if (probe == null) {
      page.paragraph("None was saved, as no probe ran without a failure.");
      return;
    }
    RunHeader header = data.run.header();
    Optional<String> twin = data.conclusion.flatMap(Conclusion::twin);
    page.prose(
        String.format(
            twin.isPresent()
                ? "This is the result's twin. The input passes, and in call %s so did the result,"
                    + " if %s. The pair is %s and %s in the run folder."
                : "Call %s found no failure after this edit: %s. That edit was not tried on the"
                    + " input, so this is no twin. The pair is %s and %s in the run folder.",
            probe.call(),
            Text.clip(twin.orElse(probe.hypothesis()), limits.width()),
            Conclusion.failingFile(header),
            Conclusion.passingFile(header)));
    if (data.passingDiff.isPresent()) {
      page.code("diff", Text.head(data.passingDiff.get(), 2 * limits.lines(), limits.chars() / 3));
    } else {
      page.paragraph("They are too large to compare, or gone.");
    }
  }
}
