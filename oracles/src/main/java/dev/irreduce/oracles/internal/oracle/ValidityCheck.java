package dev.irreduce.oracles.internal.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.tool.OptTool;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Optional;

/**
 * A second run, which checks that a failure comes from the compiler's passes and not from invalid
 * text.
 */
@FunctionalInterface
public interface ValidityCheck {
  ValidityCheck NONE = candidate -> Optional.empty();

  /**
   * An op that every tool parses and no tool verifies. As a module, it is verified after the ops
   * before it.
   */
  String CANARY = "\n\"builtin.module\"() ({\n^bb0(%reduce_canary: i1):\n}) : () -> ()\n";

  /** Why the candidate does not count, or empty if it does. */
  Optional<Outcome> objection(Submission candidate) throws InterruptedException;

  /** The tool alone, with no passes, must accept the candidate in time. */
  static ValidityCheck by(OptTool tool, Duration timeout) {
    return candidate -> tool.reject(candidate.bytes(), timeout);
  }

  /** A text that is one module, and then the canary. */
  static byte[] withCanary(byte[] module) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    text.writeBytes(module);
    text.writeBytes(CANARY.getBytes(UTF_8));
    return text.toByteArray();
  }

  /**
   * Runs the test with the canary appended. No pass runs then, so a failure that still shows comes
   * from the text.
   */
  static ValidityCheck byCanary(TestRunner runner, FailureRule rule) {
    return candidate -> {
      byte[] text = withCanary(runner.settings().probes().enclosed(candidate.bytes()));
      Execution run =
          runner.run(
              new Submission(
                  text, Tag.OBSERVE, candidate.expectation(), true, candidate.command()));
      if (run.couldNotRun()) {
        return Optional.of(runner.outcome(Verdict.INCONCLUSIVE, run.complaint(), run));
      }
      return rule.holds(run)
          ? Optional.of(runner.outcome(Verdict.INVALID, "fails before any pass runs", run))
          : Optional.empty();
    };
  }
}
