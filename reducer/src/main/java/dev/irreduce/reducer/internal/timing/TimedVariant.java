package dev.irreduce.reducer.internal.timing;

import dev.irreduce.reducer.PassStudy.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** One variant of a study, with what has been measured of it so far. */
final class TimedVariant {
  private final String name;
  private final Checked checked;
  private final List<Double> times = new ArrayList<>();
  private Optional<Reading> failedRun;

  /**
   * A build and its first run, which checks the result and counts memory but is not timed.
   *
   * @param command runs it; empty if the build failed
   * @param first that run, or the build step that failed
   */
  record Checked(
      List<String> command,
      Optional<Path> ir,
      Reading first,
      OptionalLong pageFaults,
      OptionalLong peakBytes) {}

  TimedVariant(String name, Checked checked) {
    this.name = name;
    this.checked = checked;
    failedRun = Optional.of(checked.first()).filter(first -> first.status() != Status.OK);
  }

  String name() {
    return name;
  }

  Status status() {
    return failedRun.map(Reading::status).orElse(Status.OK);
  }

  Checked checked() {
    return checked;
  }

  /** The build step or run that went wrong. */
  Optional<Reading> failedRun() {
    return failedRun;
  }

  /** The status as reports print it, such as {@code BUILD FAILED}. */
  String result() {
    return status().name().replace('_', ' ');
  }

  boolean canRun() {
    return status() == Status.OK || status() == Status.WRONG;
  }

  /** The least time in milliseconds, if it ran. */
  OptionalDouble minMs() {
    return times.stream().mapToDouble(time -> time).min();
  }

  List<Double> times() {
    return times;
  }

  /** Records a timed run. */
  void timed(Reading run) {
    if (run.status() != Status.OK) {
      failedRun = Optional.of(run);
    }
    if (run.status() != Status.TIMEOUT) {
      times.add(run.ms());
    }
  }
}
