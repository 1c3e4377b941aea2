package dev.irreduce.reducer.internal.timing;

import dev.irreduce.oracles.internal.tool.Meter;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.reducer.PassStudy.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** One variant of a study, with what has been measured of it so far. */
final class TimedVariant {
  private static final Pattern MILLISECONDS =
      Pattern.compile("(\\d+(?:\\.\\d+)?(?:[eE][-+]?\\d+)?) ?ms\\b");
  private static final Pattern COMPLAINT =
      Pattern.compile("(?m)^\\s*(WRONG|FAIL|FAILED|MISMATCH)\\b");

  private final String name;
  private final VariantBuilder.Built built;
  private final List<Double> times = new ArrayList<>();
  private Status status;
  private Optional<ToolRunner.Result> failedRun;
  private Optional<Meter.Counted> counters = Optional.empty();

  TimedVariant(String name, VariantBuilder.Built built) {
    this.name = name;
    this.built = built;
    failedRun = built.failure();
    status = failedRun.isPresent() ? Status.BUILD_FAILED : Status.OK;
  }

  String name() {
    return name;
  }

  Status status() {
    return status;
  }

  VariantBuilder.Built built() {
    return built;
  }

  /** The build step or run that went wrong. */
  Optional<ToolRunner.Result> failedRun() {
    return failedRun;
  }

  Optional<Meter.Counted> counters() {
    return counters;
  }

  /** The status as reports print it, such as {@code BUILD FAILED}. */
  String result() {
    return status.name().replace('_', ' ');
  }

  boolean canRun() {
    return status == Status.OK || status == Status.WRONG;
  }

  /** The least time in milliseconds, if it ran. */
  OptionalDouble minMs() {
    return times.stream().mapToDouble(time -> time).min();
  }

  List<Double> times() {
    return times;
  }

  /** Records the first run, which checks the result and counts memory but is not timed. */
  void checked(Meter.Counted run) {
    counters = Optional.of(run);
    judge(run.result());
  }

  /**
   * Records a timed run. Its time is the last {@code N ms} that it prints, or else the wall time.
   */
  void timed(ToolRunner.Result run) {
    judge(run);
    if (!run.timedOut()) {
      Optional<Double> printed =
          MILLISECONDS
              .matcher(run.stdout())
              .results()
              .reduce((first, last) -> last)
              .map(match -> Double.parseDouble(match.group(1)));
      times.add(Math.max(1e-6, printed.orElse(run.time().toNanos() / 1e6)));
    }
  }

  private void judge(ToolRunner.Result run) {
    if (!run.succeeded() || COMPLAINT.matcher(run.stdout()).find()) {
      status = run.timedOut() ? Status.TIMEOUT : Status.WRONG;
      failedRun = Optional.of(run);
    }
  }
}
