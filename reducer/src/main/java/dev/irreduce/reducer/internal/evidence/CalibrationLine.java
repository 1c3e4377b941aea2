package dev.irreduce.reducer.internal.evidence;

import dev.irreduce.oracles.internal.sandbox.Recording;
import java.time.Duration;
import java.util.Optional;

/**
 * One line of {@code calibration.jsonl}: a run on the input or on a probe.
 *
 * @param role what ran, if it was not the test or its reference
 * @param clipped whether the middle of a stream is left out
 */
record CalibrationLine(
    String key,
    String ending,
    int exit,
    long nanos,
    String stdout,
    String stderr,
    Optional<String> role,
    Optional<Boolean> clipped) {
  static final Optional<String> OF_CONTROL = Optional.of("control");
  static final Optional<String> OF_OPT = Optional.of("opt");

  static CalibrationLine of(Recording.Take run, Optional<String> role) {
    return new CalibrationLine(
        run.key(),
        run.ending(),
        run.status(),
        run.time().toNanos(),
        run.stdout(),
        run.stderr(),
        role,
        Optional.of(true).filter(yes -> run.isClipped()));
  }

  Recording.Take take() {
    return new Recording.Take(
        key, ending, exit, stdout, stderr, Duration.ofNanos(nanos), clipped.orElse(false));
  }
}
