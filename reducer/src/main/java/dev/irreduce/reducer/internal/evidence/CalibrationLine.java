package dev.irreduce.reducer.internal.evidence;

import dev.irreduce.oracles.internal.sandbox.Recording;
import java.time.Duration;

/** One line of {@code calibration.jsonl}: a run of the test on the input or on a probe. */
record CalibrationLine(
    String key, String ending, int exit, long nanos, String stdout, String stderr) {
  static CalibrationLine of(Recording.Take run) {
    return new CalibrationLine(
        run.key(), run.ending(), run.status(), run.time().toNanos(), run.stdout(), run.stderr());
  }

  Recording.Take take() {
    return new Recording.Take(key, ending, exit, stdout, stderr, Duration.ofNanos(nanos));
  }
}
