package dev.irreduce.reducer.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.internal.document.DisplayLimits;
import dev.irreduce.reducer.internal.document.Document;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.evidence.SideFindings;
import dev.irreduce.reducer.internal.evidence.Step;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

/** Lays out a run's report: first what a bug report needs, then how the run got there. */
final class RunReport {
  private static final int TITLE_WIDTH = 120;

  private static final String HOW_MINIMAL =
      "Since the result last lost an op or an operand, the search has tried deleting each op and"
          + " replacing it with a stand-in, where the enabled edits and the test allow that, and"
          + " none of these kept the failure. Edits of types, numbers, attributes and text are"
          + " tried at most once, so a smaller program may exist.";

  private final ReportData data;
  private final Run run;
  private final DisplayLimits limits;
  private final Document page;

  private RunReport(ReportData data, DisplayLimits limits) {
    this.data = data;
    this.limits = limits;
    run = data.run;
    String failure = data.inputRuns.message(run).orElse(run.steps().get(0).outcome().signature());
    page = new Document(Text.clip(run.header().input().name() + ": " + failure, TITLE_WIDTH));
  }

  static Document of(ReportData data, DisplayLimits limits, boolean hasLitTest) {
    RunReport report = new RunReport(data, limits);
    Document page = report.page;
    report.outcome();
    report.reproducer(hasLitTest);
    data.conditions.ifPresent(found -> ConditionSection.addTo(page, found, limits));
    SignalSection.addTo(page, data, limits);
    SetupSection.addTo(page, data.run.header(), data.gpuTargets, limits);
    report.concepts();
    ProbeSection.addTo(page, data, limits);
    report.findings();
    StepSection.addTo(page, data, limits);
    return page;
  }

  /** The report of a run that has no step yet. */
  static Document beforeFirstStep(RunHeader header, DisplayLimits limits) {
    Document page = new Document(header.input().name() + ": no failure confirmed yet");
    page.paragraph(
        "The run is still trying its test on the input, or was killed while it did. Its command:");
    page.code("sh", limits.fit(header.test().command()));
    SetupSection.addTo(page, header, Set.of(), limits);
    return page;
  }

  private void outcome() {
    Optional<Conclusion> end = data.conclusion;
    int calls = end.isPresent() ? end.get().calls() : run.history().attempts().size();
    String ending =
        end.isPresent()
            ? limits.fit(Summary.ending(end.get()))
            : "The run has not ended: it is still going, or was killed. Its last step was at "
                + SetupSection.time(run.best().at())
                + ".";
    page.paragraph(Summary.sizes(run, calls) + " " + ending);
    end.flatMap(Summary::sources).map(limits::fit).ifPresent(page::paragraph);
    end.ifPresent(ended -> page.prose(limits.fit(Summary.cause(ended))));
    if (end.isPresent() && end.get().ending() == Ending.FIXPOINT) {
      page.paragraph(HOW_MINIMAL);
    }
    page.paragraph(Summary.weakestTag(run.best().chainTag()));
    if (end.isPresent()) {
      for (String warning : end.get().warnings().stream().limit(limits.rows()).toList()) {
        page.paragraph("Warning: " + Text.clip(warning, 2 * limits.width()));
      }
    }
  }

  private void reproducer(boolean hasLitTest) {
    Step best = run.best();
    page.heading("Smallest reproducer");
    String where = "It is " + best.file() + " in the run folder.";
    if (data.result.isPresent()) {
      String text = new String(data.result.get(), UTF_8);
      String shown = Text.head(text, Integer.MAX_VALUE, limits.chars());
      page.code("mlir", shown);
      if (!Arrays.equals(Text.visible(shown).getBytes(UTF_8), data.result.get())) {
        where =
            "That is abridged or escaped; the exact text is " + best.file() + " in the run folder.";
      }
    } else {
      where =
          run.holds(best)
              ? "It is too large to show. " + where
              : "Its file, " + best.file() + ", is no longer in the run folder.";
    }
    page.paragraph(
        !run.header().canBeRerun()
            ? where
            : where
                + " There, reproduce.sh runs the command on it"
                + (hasLitTest ? ", and test.mlir is a lit test." : "."));
    RunHeader.Test test = run.test();
    page.paragraph(
        !run.header().canBeRerun()
            ? "The test:"
            : test.words().isEmpty()
                ? "The test, as options of reduce:"
                : "The command, with {} for the file:");
    page.code("sh", limits.fit(test.command()));
    if (!test.reference().isEmpty()) {
      page.paragraph("Its output is compared with that of:");
      page.code("sh", limits.fit(test.reference()));
    }
  }

  private void concepts() {
    if (data.concepts.isPresent()) {
      data.concepts.get().addTo(page, limits.rows());
    } else {
      page.heading("Concepts");
      page.paragraph(
          "Not compared, as the input or the result is too large, is gone, or does not parse.");
    }
  }

  private void findings() {
    page.heading("Side findings");
    if (data.findings.isEmpty()) {
      page.paragraph("The run came across no other failure.");
      return;
    }
    Table table = new Table("file", "bytes", "signature");
    Table commands = new Table("file", "command");
    for (SideFindings.Finding finding : data.findings) {
      Path file = run.folder().relativize(finding.file());
      table.add(file, Text.number(finding.bytes()), finding.signature());
      if (!finding.command().isEmpty()) {
        commands.add(file, finding.command());
      }
    }
    page.paragraph("Other failures that candidates showed, with the smallest example of each.");
    page.table(limits.fit(table));
    if (commands.size() > 0) {
      page.paragraph("These were found with other passes than the run began with.");
      page.table(commands.abridged(limits.rows(), 3 * limits.width()));
    }
  }
}
