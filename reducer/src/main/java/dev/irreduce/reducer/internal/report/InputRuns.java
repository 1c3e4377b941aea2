package dev.irreduce.reducer.internal.report;

import dev.irreduce.oracles.Diagnostic;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.failure.SignatureReader;
import dev.irreduce.oracles.internal.oracle.Printed;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.Run;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * What the test printed on the input, from the calls that calibrated it.
 *
 * @param failure a call that showed the failure; empty for an oracle in Java
 * @param reference a call of the reference command, if there is one
 * @param neededFiles whether the test did not work in an empty folder, and so got links to the
 *     user's files
 * @param onResult what the test printed on the result, which messages prefer
 */
record InputRuns(
    Optional<Recording.Take> failure,
    Optional<Recording.Take> reference,
    boolean neededFiles,
    Optional<Printed> onResult) {
  static InputRuns of(Run run) throws IOException {
    List<Recording.Take> takes = run.calibration();
    Optional<Printed> onResult = run.conclusion().flatMap(Conclusion::printed);
    if (takes.isEmpty()) {
      return new InputRuns(Optional.empty(), Optional.empty(), false, onResult);
    }
    // The first call may be the reference's, or one in which a flaky failure did not show. The call
    // that became step 0 is the one with the same duration and exit status.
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
    // A key is a hash of the command, the text and the kind of folder. An empty folder is tried
    // first, so a further key means that it was not enough.
    String firstKey = takes.get(0).key();
    return compares
        ? new InputRuns(
            Optional.of(failure),
            Optional.of(takes.get(takes.size() - 1)),
            takes.stream().map(Recording.Take::key).distinct().count() > 2,
            onResult)
        : new InputRuns(
            Optional.of(failure), Optional.empty(), !failure.key().equals(firstKey), onResult);
  }

  /** How a call ended, as the end of a sentence. */
  static String ending(Recording.Take take) {
    return switch (take.ending()) {
      case "TIMED_OUT" -> "was stopped after " + Text.number(take.time().toMillis()) + " ms";
      case "OUT_OF_MEMORY" -> "ran out of memory";
      default -> "ended with status " + take.status();
    };
  }

  /**
   * The failure in the compiler's own words. (Its signature has placeholders for types and
   * numbers.) Empty if the test is judged by something else, such as its exit status or a
   * reference.
   */
  Optional<String> message(Run run) {
    String signature = run.steps().get(0).outcome().signature();
    if (signature.startsWith(Signal.HANG.label() + ":")) {
      return failure.map(take -> "hang: the test " + ending(take));
    }
    Optional<String> own = onResult.map(Printed::cause).filter(cause -> !cause.isEmpty());
    if (own.isPresent()) {
      return own;
    }
    // An interrupted run, or one of release 0.1.0, has only the input's output.
    List<Diagnostic> errors = run.best().outcome().diagnostics();
    return failure
        .flatMap(take -> SignatureReader.of(take.stdout() + "\n" + take.stderr(), take.status()))
        .filter(seen -> signature.startsWith(seen.signal().label() + ":"))
        .map(
            seen -> {
              // The reproducer's own error has the types that the user will see. If it has several,
              // they do not say which is the failure.
              boolean hasOwn =
                  seen.signal() == Signal.DIAGNOSTIC
                      && errors.stream().map(Diagnostic::message).distinct().count() == 1;
              return seen.signal().label()
                  + ": "
                  + (hasOwn ? errors.get(0).message() : seen.cause());
            });
  }
}
