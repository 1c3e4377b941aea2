package dev.irreduce.oracles;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;

/**
 * An oracle's answer.
 *
 * @param verdict what the candidate did
 * @param signature what identifies the failure that it showed, or why there is no answer
 * @param diagnostics the errors that were printed with a place
 * @param exitStatus of the process, if one ran to its end
 * @param time how long the call took
 */
public record Outcome(
    Verdict verdict,
    String signature,
    List<Diagnostic> diagnostics,
    OptionalInt exitStatus,
    Duration time) {
  /** Copies the diagnostics. */
  public Outcome {
    requireNonNull(verdict);
    requireNonNull(signature);
    requireNonNull(exitStatus);
    requireNonNull(time);
    diagnostics = List.copyOf(diagnostics);
  }

  /** An answer that has no process behind it. */
  public static Outcome of(Verdict verdict, String signature) {
    return new Outcome(verdict, signature, List.of(), OptionalInt.empty(), Duration.ZERO);
  }

  /** Whether the candidate shows the failure and may be kept. */
  public boolean holds() {
    return verdict == Verdict.SURVIVES || verdict == Verdict.WEAKENS;
  }
}
