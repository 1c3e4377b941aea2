package dev.irreduce.reducer.internal.report;

import dev.irreduce.oracles.internal.oracle.Printed;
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
    Optional<Printed> own = data.inputRuns.onResult();
    if (own.isPresent()) {
      String ending =
          data.run.best().outcome().exitStatus().stream()
              .mapToObj(status -> "ended with status " + status)
              .findFirst()
              .orElse("hit its limit");
      streams(
          page,
          "On the reproducer, the test " + ending,
          own.get().stdout(),
          own.get().stderr(),
          limits);
    } else if (data.inputRuns.failure().isPresent()) {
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
    streams(page, start, take.stdout(), take.stderr(), limits);
  }

  private static void streams(
      Document page, String start, String stdout, String stderr, DisplayLimits limits) {
    if (stderr.isBlank() && stdout.isBlank()) {
      page.paragraph(start + " and printed nothing.");
    }
    if (!stderr.isBlank()) {
      page.paragraph(start + ". Its stderr:");
      page.code("text", Text.ends(stderr, limits.lines(), limits.width()));
    }
    if (!stdout.isBlank()) {
      page.paragraph(stderr.isBlank() ? start + ". Its stdout:" : "Its stdout:");
      page.code("text", Text.ends(stdout, limits.lines() / 2, limits.width()));
    }
  }
}
