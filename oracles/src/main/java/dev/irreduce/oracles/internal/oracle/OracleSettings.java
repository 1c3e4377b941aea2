package dev.irreduce.oracles.internal.oracle;

import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.tool.OptTool;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that calibration needs besides the test and the input.
 *
 * @param patience how long to wait for a call that has no timeout, if nobody is there to stop it
 * @param output a property of the test's output that counts as the failure
 * @param verifier a tool that says whether a text is valid
 * @param launchesKernel whether the test runs the program, so that a failure which is not the
 *     compiler's is a wrong result
 * @param notes gets remarks for the user, possibly from another thread
 */
public record OracleSettings(
    Criteria criteria,
    CallLimits limits,
    @Nullable Duration patience,
    @Nullable OutputTest output,
    @Nullable OptTool verifier,
    boolean launchesKernel,
    Probes probes,
    Consumer<String> notes) {
  private static final Duration HANG_TIMEOUT = Duration.ofSeconds(10);

  /** Makes the texts for calibration that take knowledge of the IR, which this module lacks. */
  public interface Probes {
    Probes NONE = new Probes() {};

    /** The input with its stores removed and its results made constant. */
    default Optional<Submission> hollow() {
      return Optional.empty();
    }

    /** The text with its ops in one module, so that they are verified before any appended op. */
    default byte[] enclosed(byte[] text) {
      return text;
    }
  }

  /** Settings for a test with no helpers. */
  public static OracleSettings of(Criteria criteria, CallLimits limits, Consumer<String> notes) {
    return new OracleSettings(criteria, limits, null, null, null, false, Probes.NONE, notes);
  }

  /** The timeout of the first call. A hang needs one even if the user gave none. */
  @Nullable Duration timeout() {
    return limits.timeout() == null && criteria.signal() == Signal.HANG
        ? HANG_TIMEOUT
        : limits.timeout();
  }
}
