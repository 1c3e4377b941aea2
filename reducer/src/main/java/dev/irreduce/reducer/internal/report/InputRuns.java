package dev.irreduce.reducer.internal.report;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.reducer.internal.evidence.Run;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * What the input did while the oracle was calibrated.
 *
 * @param failure the first run that showed the failure
 * @param reference a run of the reference command, if there is one
 * @param neededFiles whether a fresh, empty folder was not enough for the test
 */
record InputRuns(
    Optional<Recording.Take> failure, Optional<Recording.Take> reference, boolean neededFiles) {
  static InputRuns of(Run run) throws IOException {
    List<Recording.Take> takes = run.calibration();
    if (takes.isEmpty()) {
      return new InputRuns(Optional.empty(), Optional.empty(), false);
    }
    // The very first run may be the reference's, or one in which a flaky failure did not show.
    Outcome outcome = run.steps().get(0).outcome();
    Recording.Take failure = takes.get(0);
    boolean compares = !run.header().test().reference().isEmpty();
    String referenceKey = compares ? takes.get(takes.size() - 1).key() : "";
    for (Recording.Take take : takes) {
      if (take.time().toMillis() == outcome.time().toMillis()
          && take.status() == outcome.exitStatus().orElse(take.status())
          && !take.key().equals(referenceKey)) {
        failure = take;
        break;
      }
    }
    // A key stands for a command, a text and a way to run them, and the fresh folder comes first.
    String firstKey = takes.get(0).key();
    return compares
        ? new InputRuns(
            Optional.of(failure),
            Optional.of(takes.get(takes.size() - 1)),
            takes.stream().map(Recording.Take::key).distinct().count() > 2)
        : new InputRuns(Optional.of(failure), Optional.empty(), !failure.key().equals(firstKey));
  }
}
