package dev.irreduce.reducer.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.oracles.internal.oracle.Rate;
import dev.irreduce.oracles.internal.oracle.TargetSurvey;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.SideFindings;
import dev.irreduce.reducer.internal.evidence.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The closing summary of a run, and the sentences that the report shares with it. */
public final class Summary {
  private static final int ROWS = 24;
  private static final int FINDINGS = 2;
  private static final int WIDTH = 52;
  private static final int SHORT_LINES = 60;
  private static final int SHORT_BYTES = 8000;

  private Summary() {}

  /**
   * For the terminal: the matrix abridged, and the IR if it is short.
   *
   * @param report the report, if it could be written
   */
  public static String brief(Run run, Conclusion end, Path output, Optional<Path> report)
      throws IOException {
    StringBuilder text = new StringBuilder();
    text.append(CallTables.matrix(run).abridged(ROWS, WIDTH)).append('\n');
    if (run.best().bytes() <= SHORT_BYTES) {
      String result = new String(run.text(run.best()), UTF_8);
      if (result.lines().count() <= SHORT_LINES) {
        text.append(result.stripTrailing()).append("\n\n");
      }
    }
    text.append(sizes(run, end.calls())).append('\n');
    if (end.ending() != Ending.FIXPOINT) {
      text.append(ending(end)).append('\n');
    }
    text.append("Weakest tag: ").append(run.best().chainTag().label()).append(".\n");
    text.append("Failure: ").append(end.rule()).append('\n');
    if (!end.rate().isSteady()) {
      text.append(flakiness(end.rate())).append('\n');
    }
    List<SideFindings.Finding> findings = run.findings();
    for (SideFindings.Finding other : findings.subList(0, Math.min(FINDINGS, findings.size()))) {
      text.append("Also found, in ").append(other.file()).append(": ");
      text.append(other.signature()).append('\n');
    }
    if (findings.size() > FINDINGS) {
      text.append("The report lists ")
          .append(Text.count(findings.size() - FINDINGS, "more side finding"))
          .append(".\n");
    }
    if (end.survey().isPresent()) {
      TargetSurvey survey = end.survey().get();
      text.append('\n').append(targets(survey)).append(survey.conclusion());
      text.append(survey.conclusion().isEmpty() ? "\n" : "\n\n");
    }
    text.append("Result:   ").append(output).append('\n');
    if (report.isPresent()) {
      text.append("Report:   ").append(report.get()).append(" (and .html)\n");
    }
    text.append("Evidence: ").append(run.folder()).append('\n');
    return Text.visible(text.toString());
  }

  /** For a run that left no folder. */
  public static String brief(Program input, Program result, Conclusion end) {
    return sizes(
            input.ops().size(),
            input.source().raw().length(),
            result.ops().size(),
            result.source().raw().length(),
            end.calls())
        + " "
        + ending(end)
        + "\n";
  }

  static String sizes(Run run, int calls) {
    Step input = run.steps().get(0);
    return sizes(input.ops(), input.bytes(), run.best().ops(), run.best().bytes(), calls);
  }

  private static String sizes(int opsBefore, int bytesBefore, int ops, int bytes, int calls) {
    return String.format(
        "Reduced %s to %s in %s.",
        size(opsBefore, bytesBefore, opsBefore > 0),
        size(ops, bytes, opsBefore > 0),
        Text.count(calls, "oracle call"));
  }

  private static String size(int ops, int bytes, boolean hasOps) {
    return hasOps
        ? Text.count(ops, "op") + " (" + Text.count(bytes, "byte") + ")"
        : Text.count(bytes, "byte");
  }

  static String ending(Conclusion end) {
    return end.ending() == Ending.FIXPOINT
        ? "The run finished: no single edit makes the result smaller and keeps the failure."
        : "Stopped early: " + end.reason() + ".";
  }

  static String flakiness(Rate rate) {
    return String.format(
        Locale.ROOT,
        "It is flaky: it showed in %d of %d runs (%.0f%%).",
        rate.hits(),
        rate.runs(),
        100 * rate.share());
  }

  static Table targets(TargetSurvey survey) {
    Table table = new Table("target", "class", "root cause");
    for (TargetSurvey.Row row : survey.rows()) {
      table.add(row.name(), row.result().words(), row.cause());
    }
    return table;
  }
}
