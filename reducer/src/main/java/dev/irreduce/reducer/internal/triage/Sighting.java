package dev.irreduce.reducer.internal.triage;

import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.failure.Blame;
import dev.irreduce.reducer.internal.document.Text;
import java.util.List;
import java.util.Optional;

/**
 * What the test did on one file.
 *
 * @param detail why the file is no bug, if that needs saying
 * @param blame present if it fails
 * @param failedControls the commands of {@code --must-pass} that do not pass on it
 * @param programs the words of its test that may name a tool
 * @param millis how long the test took
 */
record Sighting(
    Kind kind,
    String detail,
    Optional<Blame> blame,
    List<String> failedControls,
    List<String> programs,
    long millis) {
  enum Kind {
    FAILS,
    PASSES,
    /** The compiler refuses it, or it is no file of IR. */
    INVALID,
    /** The test could not be run on it. The next triage tries again. */
    UNTESTED
  }

  static Sighting noBug(Kind kind, String detail, long millis) {
    return new Sighting(
        kind, Text.clip(detail, 500), Optional.empty(), List.of(), List.of(), millis);
  }

  boolean fails() {
    return kind == Kind.FAILS;
  }

  boolean hangs() {
    return blame.filter(seen -> seen.signal() == Signal.HANG).isPresent();
  }

  /** The blame of a file that {@link #fails}. */
  Blame failure() {
    return blame.orElseThrow();
  }

  /** A control that passes on one file and not on another shows that they have two causes. */
  String key() {
    return failure().key() + (failedControls.isEmpty() ? "" : "|" + failedControls);
  }
}
