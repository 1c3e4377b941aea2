package dev.irreduce.reducer.internal.timing;

import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.reducer.PassStudy.Status;
import dev.irreduce.reducer.internal.document.Text;
import java.util.regex.Pattern;

/**
 * What a study keeps of one build step or run. It is small, however much was printed.
 *
 * @param ms the last {@code N ms} that it printed, or else its wall time
 * @param started false if the shell could not start the command
 * @param firstLine of its output, if it went wrong
 * @param transcript its command and output, if it went wrong
 */
record Reading(Status status, double ms, boolean started, String firstLine, String transcript) {
  private static final Pattern MILLISECONDS =
      Pattern.compile("(\\d+(?:\\.\\d+)?(?:[eE][-+]?\\d+)?) ?ms\\b");
  private static final Pattern COMPLAINT =
      Pattern.compile("(?m)^\\s*(WRONG|FAIL|FAILED|MISMATCH)\\b");

  static Reading ofRun(ToolRunner.Result run) {
    boolean right = run.succeeded() && !COMPLAINT.matcher(run.stdout()).find();
    return of(right ? Status.OK : run.timedOut() ? Status.TIMEOUT : Status.WRONG, run);
  }

  static Reading of(Status status, ToolRunner.Result run) {
    double ms =
        MILLISECONDS
            .matcher(run.stdout())
            .results()
            .reduce((first, last) -> last)
            .map(match -> Double.parseDouble(match.group(1)))
            .orElse(run.time().toNanos() / 1e6);
    return new Reading(
        status,
        Math.max(1e-6, ms),
        run.status() != 126 && run.status() != 127,
        status == Status.OK ? "" : Text.clip(firstLine(run), 200),
        status == Status.OK ? "" : run.transcript());
  }

  private static String firstLine(ToolRunner.Result run) {
    return (run.stderr() + run.stdout())
        .lines()
        .filter(line -> !line.isBlank())
        .findFirst()
        .orElse("exit " + run.status());
  }
}
