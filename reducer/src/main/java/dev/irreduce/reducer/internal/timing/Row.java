package dev.irreduce.reducer.internal.timing;

import dev.irreduce.oracles.internal.tool.ToolRunner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** One variant of a study, with what has been measured of it so far. */
final class Row {
  private static final Pattern MILLISECONDS =
      Pattern.compile("(\\d+(?:\\.\\d+)?(?:[eE][-+]?\\d+)?) ?ms\\b");
  private static final Pattern COMPLAINT =
      Pattern.compile("(?m)^\\s*(WRONG|FAIL|FAILED|MISMATCH)\\b");

  private final String name;
  private final Builder.Built built;
  private final List<Double> times = new ArrayList<>();
  private Status status;
  private Optional<ToolRunner.Result> trouble;
  private Optional<ToolRunner.Counted> counters = Optional.empty();

  /** Whether a variant works. */
  enum Status {
    OK,
    WRONG,
    TIMEOUT,
    BUILD_FAILED;

    public String label() {
      return name().replace('_', ' ');
    }
  }

  Row(String name, Builder.Built built) {
    this.name = name;
    this.built = built;
    trouble = built.failure();
    status = trouble.isPresent() ? Status.BUILD_FAILED : Status.OK;
  }

  String name() {
    return name;
  }

  Status status() {
    return status;
  }

  Builder.Built built() {
    return built;
  }

  /** The build step or run that went wrong. */
  Optional<ToolRunner.Result> trouble() {
    return trouble;
  }

  Optional<ToolRunner.Counted> counters() {
    return counters;
  }

  boolean canRun() {
    return status == Status.OK || status == Status.WRONG;
  }

  /** The least time in milliseconds, if it ran. */
  OptionalDouble least() {
    return times.stream().mapToDouble(time -> time).min();
  }

  List<Double> times() {
    return times;
  }

  void checked(ToolRunner.Counted run) {
    counters = Optional.of(run);
    judge(run.result());
  }

  /** The harness's own last figure in milliseconds counts, or else the wall time. */
  void timed(ToolRunner.Result run) {
    judge(run);
    if (!run.timedOut()) {
      times.add(
          Math.max(
              1e-6,
              MILLISECONDS
                  .matcher(run.stdout())
                  .results()
                  .reduce((first, last) -> last)
                  .map(match -> Double.parseDouble(match.group(1)))
                  .orElse(run.time().toNanos() / 1e6)));
    }
  }

  private void judge(ToolRunner.Result run) {
    if (!run.succeeded() || COMPLAINT.matcher(run.stdout()).find()) {
      status = run.timedOut() ? Status.TIMEOUT : Status.WRONG;
      trouble = Optional.of(run);
    }
  }
}
