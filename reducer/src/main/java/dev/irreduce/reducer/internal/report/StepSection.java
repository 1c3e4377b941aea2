package dev.irreduce.reducer.internal.report;

import dev.irreduce.reducer.internal.document.DisplayLimits;
import dev.irreduce.reducer.internal.document.Document;
import dev.irreduce.reducer.internal.document.Plot;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.Step;
import dev.irreduce.reducer.internal.judge.Attempt;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The report's sections on the search: the matrix, the plot, and each step's diff. */
final class StepSection {
  private StepSection() {}

  static void addTo(Document page, ReportData data, DisplayLimits limits) {
    Run run = data.run;
    List<Attempt> attempts = run.history().attempts();
    Table matrix = CallTables.matrix(run);
    page.heading("Matrix");
    page.paragraph(
        "The steps, and the last rejected edits. The oracle column holds each edit's tag.");
    page.table(matrix.abridged(limits.rows(), limits.width() / 2));
    if (limits.equals(DisplayLimits.HTML) && attempts.size() >= matrix.size()) {
      page.fold(new Document("Every call").table(limits.fit(CallTables.ofEveryCall(run))));
    }

    page.heading("Size against calls");
    List<Plot.Point> points =
        run.steps().stream()
            .map(step -> new Plot.Point(step.call(), step.ops(), step.bytes()))
            .toList();
    page.plot(new Plot(points, Math.max(attempts.size(), run.best().call())));
    if (!attempts.isEmpty()) {
      page.fold(
          new Document("Calls and gains of each kind of edit").table(CallTables.ofEdits(run)));
    }
    if (run.steps().size() > 1) {
      diffs(page, data, limits);
    }
  }

  /** Adds the diffs of as many of the latest steps as the limits allow. */
  private static void diffs(Document page, ReportData data, DisplayLimits limits) {
    List<Step> steps = data.run.steps();
    Deque<Document> folds = new ArrayDeque<>();
    int room = limits.chars();
    for (int at = steps.size() - 1; at > 0 && room > 0 && folds.size() < limits.rows(); at--) {
      Step step = steps.get(at);
      Step before = steps.get(at - 1);
      Document fold =
          new Document(
              String.format(
                  "Step %s, to %s: %s",
                  step.number(),
                  CallTables.size(step),
                  Text.clip(step.hypothesis(), limits.width())));
      if (!step.command().equals(before.command())) {
        fold.code("sh", limits.fit(step.command()));
      }
      String diff = data.diffs.get(step.number());
      if (diff == null) {
        fold.paragraph(
            data.run.holds(before) && data.run.holds(step)
                ? "Too large to compare here: see " + before.file() + " and " + step.file() + "."
                : "No diff: the IR before or after this step is no longer in the run folder.");
      } else if (diff.isEmpty()) {
        fold.paragraph("No op changed, apart from names, comments, aliases or locations.");
      } else {
        String shown = Text.head(diff, limits.lines(), limits.chars() / 6);
        fold.code("diff", shown);
        room -= shown.length();
      }
      folds.addFirst(fold);
    }
    page.heading("Steps");
    if (folds.size() < steps.size() - 1) {
      page.paragraph(
          String.format(
              "The last %s of %s. %s",
              Text.number(folds.size()),
              Text.count(steps.size() - 1, "step"),
              limits.equals(DisplayLimits.HTML)
                  ? "The IR is in steps/."
                  : "There are more in report.html."));
    }
    for (Document fold : folds) {
      page.fold(fold);
    }
  }
}
