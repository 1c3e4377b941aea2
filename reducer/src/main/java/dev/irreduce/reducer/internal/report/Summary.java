package dev.irreduce.reducer.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.oracle.Rate;
import dev.irreduce.oracles.internal.oracle.TargetSurvey;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** The closing summary of a run, and the sentences that the report shares with it. */
public final class Summary {
  // A longer reproducer would push the rest of the summary off the screen.
  private static final int SHORT_LINES = 60;
  private static final int SHORT_BYTES = 8000;

  private static final int MOST_SOURCES = 8;
  private static final Pattern SCRATCH_FOLDER =
      Pattern.compile("(?:/[\\w.+@\\\\-]{1,255}){0,32}/reduce-\\d{10,}/(?:\\d+/(?:work/)?)?");

  private Summary() {}

  /**
   * What a run prints at its end: the reproducer if it is short, the failure, and the paths.
   *
   * @param report the report's path, if it could be written
   */
  public static String brief(Run run, Conclusion end, Path output, Optional<Path> report)
      throws IOException {
    StringJoiner text = new StringJoiner("\n", "", "\n");
    if (run.best().bytes() <= SHORT_BYTES) {
      String result = new String(run.text(run.best()), UTF_8).stripTrailing();
      if (!result.isEmpty() && result.lines().count() <= SHORT_LINES) {
        text.add(result + "\n");
      }
    }
    Optional<String> message = InputRuns.of(run).message(run);
    String failure = message.orElse(end.rule());
    text.add("Failure: " + failure);
    if (!end.rate().isSteady()) {
      text.add(flakiness(end.rate()));
    }
    sources(end).ifPresent(text::add);
    text.add(cause(end));
    text.add(sizes(run, end.calls()));
    if (end.ending() != Ending.FIXPOINT) {
      text.add(ending(end));
    }
    if (message.isEmpty()) {
      // The test may be about what the program computes, and then the tag matters.
      text.add(weakestTag(run.best().chainTag()));
    }
    int findings = run.findings().size();
    if (findings > 0) {
      text.add("Also found " + Text.count(findings, "other failure") + "; see the report.");
    }
    end.survey()
        .ifPresent(
            survey ->
                text.add("\n" + (targets(survey, failure) + survey.conclusion()).strip() + "\n"));
    text.add("Result:   " + output);
    text.add(
        report
            .map(file -> "Report:   " + file + " (and .html)")
            .orElse("Evidence: " + run.folder()));
    return withoutScratchFolders(Text.visible(text.toString()));
  }

  /** The summary of a run that has no run folder. */
  public static String brief(Program input, Program result, Conclusion end) {
    String sizes =
        sizes(
            size(input.ops().size(), input.source().raw().length()),
            size(result.ops().size(), result.source().raw().length()),
            end.calls());
    return sizes + " " + ending(end) + "\n" + Text.visible(cause(end)) + "\n";
  }

  static String sizes(Run run, int calls) {
    Step input = run.steps().get(0);
    Step best = run.best();
    return sizes(size(input.ops(), input.bytes()), size(best.ops(), best.bytes()), calls);
  }

  private static String sizes(String before, String after, int calls) {
    return "Reduced " + before + " to " + after + " in " + Text.count(calls, "oracle call") + ".";
  }

  /** Text that does not parse has no ops. */
  private static String size(int ops, int bytes) {
    String inBytes = Text.count(bytes, "byte");
    return ops > 0 ? Text.count(ops, "op") + " (" + inBytes + ")" : inBytes;
  }

  static String ending(Conclusion end) {
    if (end.ending() == Ending.FIXPOINT) {
      return "The run finished.";
    }
    boolean onCalls = end.ending() == Ending.BUDGET_SPENT && end.reason().contains("calls");
    return "Stopped early: "
        + end.reason()
        + "."
        + (onCalls ? " Calibration and the final checks come on top of that." : "");
  }

  /** The lines of source code that the result's ops came from, if the input had locations. */
  static Optional<String> sources(Conclusion end) {
    String lines =
        end.sources().stream()
            .limit(MOST_SOURCES)
            .map(line -> line.place() + " (" + String.join(", ", line.ops()) + ")")
            .collect(joining(", "));
    int more = end.sources().size() - MOST_SOURCES;
    return lines.isEmpty()
        ? Optional.empty()
        : Optional.of("Source: " + lines + (more > 0 ? ", and " + more + " more" : ""));
  }

  /** Leaves only the file's name of each path in a folder where a call ran, as those are gone. */
  static String withoutScratchFolders(String text) {
    return SCRATCH_FOLDER.matcher(text).replaceAll("");
  }

  /** Says what cures the result, or else what was not checked. */
  static String cause(Conclusion end) {
    if (!end.isConfirmed()) {
      return "The result was not confirmed, and its cause was not checked.";
    }
    return end.passesIf().isEmpty()
        ? "The cause was not checked; give a command that passes with --must-pass 'COMMAND {}'."
        : "Passes if: " + String.join(", and if ", end.passesIf());
  }

  static String weakestTag(Tag tag) {
    String meaning =
        switch (tag) {
          case PRESERVE, OBSERVE -> "The reproducer computes what the input does.";
          case REPLACE ->
              "The reproducer may compute other values than the input, but defined ones.";
          case RELAX -> "Unless the interpreter checked it, the reproducer may be undefined.";
        };
    return "Weakest tag: " + tag.label() + ". " + meaning;
  }

  static String flakiness(Rate rate) {
    return String.format(
        Locale.ROOT,
        "It is flaky: it showed in %d of %d runs (%.0f%%).",
        rate.hits(),
        rate.runs(),
        100 * rate.share());
  }

  /** The result on each target. A cause that is part of {@code shown} is not repeated. */
  static Table targets(TargetSurvey survey, String shown) {
    Table table = new Table("target", "class", "root cause");
    for (TargetSurvey.Row row : survey.rows()) {
      boolean isShown = !row.cause().isEmpty() && shown.contains(row.cause());
      table.add(row.name(), row.result().words(), isShown ? "as above" : row.cause());
    }
    return table;
  }
}
