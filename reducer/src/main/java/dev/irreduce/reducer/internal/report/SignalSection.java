package dev.irreduce.reducer.internal.report;

import dev.irreduce.oracles.internal.oracle.TargetSurvey;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.reducer.internal.document.DisplayLimits;
import dev.irreduce.reducer.internal.document.Document;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import java.util.Optional;

/** The report's section on the failure: its signature, and what the test printed. */
final class SignalSection {
  private SignalSection() {}

  static void addTo(Document page, ReportData data, DisplayLimits limits) {
    Optional<Conclusion> end = data.conclusion;
    Table table = new Table("what", "value");
    String signature = data.run.steps().get(0).outcome().signature();
    table.add("signature", signature);
    if (!data.run.best().outcome().signature().equals(signature)) {
      table.add("signature of the reproducer", data.run.best().outcome().signature());
    }
    if (end.isPresent()) {
      String what = "rule";
      for (String line : end.get().rule().lines().limit(limits.rows()).toList()) {
        table.add(what, line.equals(signature) ? "every step has that signature" : line);
        what = "";
      }
    }
    page.heading("Signal").table(table.abridged(table.size(), 3 * limits.width()));
    if (end.isPresent() && !end.get().rate().isSteady()) {
      page.paragraph(Summary.flakiness(end.get().rate()));
    }
    if (data.inputRuns.failure().isPresent()) {
      output(page, "the test", data.inputRuns.failure().get(), limits);
    }
    if (data.inputRuns.reference().isPresent()) {
      output(page, "the reference", data.inputRuns.reference().get(), limits);
    }
    if (end.isPresent() && end.get().survey().isPresent()) {
      TargetSurvey survey = end.get().survey().get();
      page.paragraph("The reproducer on each target. " + survey.conclusion());
      page.table(limits.fit(Summary.targets(survey, "")));
    }
  }

  private static void output(Document page, String who, Recording.Take take, DisplayLimits limits) {
    String start = "On the input, " + who + " " + InputRuns.ending(take);
    if (take.stderr().isBlank() && take.stdout().isBlank()) {
      page.paragraph(start + " and printed nothing.");
    }
    if (!take.stderr().isBlank()) {
      page.paragraph(start + ". Its stderr:");
      page.code("text", Text.ends(take.stderr(), limits.lines(), limits.width()));
    }
    if (!take.stdout().isBlank()) {
      page.paragraph(take.stderr().isBlank() ? start + ". Its stdout:" : "Its stdout:");
      page.code("text", Text.ends(take.stdout(), limits.lines() / 2, limits.width()));
    }
  }
}
