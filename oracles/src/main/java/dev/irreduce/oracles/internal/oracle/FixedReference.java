package dev.irreduce.oracles.internal.oracle;

import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.failure.SignatureReader;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.sandbox.Submission;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides which edits a wrong-result test can judge. A test that compares with a fixed reference
 * also fails on an empty kernel, so its failure proves nothing once an edit has changed the output.
 * Calibration tells such tests apart by running them on the hollow input, which has no stores.
 *
 * @param checksItself the test passes on the hollow input, so it computes its own reference
 * @param followsExpectation it passes there only when {@code REDUCE_EXPECT} says what was removed
 * @param wrongOutput the input's output, if that is steady and differs from the hollow input's
 */
record FixedReference(
    boolean checksItself, boolean followsExpectation, @Nullable String wrongOutput) {
  static FixedReference study(TestRunner runner, Calibration.Sampled sampled)
      throws InterruptedException {
    Submission hollow = runner.settings().probes().hollow().orElse(null);
    if (hollow == null) {
      return new FixedReference(false, false, null);
    }
    Execution untold = runner.run(Submission.probe(hollow.bytes()));
    if (passes(untold, sampled.rule())) {
      return new FixedReference(true, false, null);
    }
    Set<String> outputs =
        sampled.hits().stream().map(FixedReference::outputOf).collect(Collectors.toSet());
    boolean telling = outputs.size() == 1 && !outputs.contains(outputOf(untold));
    return new FixedReference(
        false,
        passes(runner.run(hollow), sampled.rule()),
        telling ? outputs.iterator().next() : null);
  }

  /** Whether the run ended without this failure or any other. */
  private static boolean passes(Execution run, FailureRule rule) {
    return !rule.holds(run) && run.status() <= 1 && SignatureReader.of(run).isEmpty();
  }

  /** The output without scratch paths, durations and addresses. */
  private static String outputOf(Execution run) {
    return run.output()
        .replaceAll(
            "\\S*/reduce-\\d+/\\S*|\\b[\\d.]+ ?(ns|us|ms|s|seconds)\\b|0x\\p{XDigit}{6,}", "_");
  }

  Set<Tag> tags() {
    return checksItself || followsExpectation || wrongOutput != null
        ? EnumSet.of(Tag.PRESERVE, Tag.REPLACE)
        : EnumSet.of(Tag.PRESERVE);
  }

  /** Whether this failing run shows that the candidate still has the input's fault. */
  boolean convicts(Submission candidate, Execution run) {
    return checksItself
        || candidate.tag() == Tag.PRESERVE
        || (followsExpectation && candidate.isDescribed())
        || outputOf(run).equals(wrongOutput);
  }

  @Override
  public String toString() {
    if (checksItself) {
      return "the test works out its own reference";
    }
    return "the reference is fixed, so an edit must preserve the output"
        + (wrongOutput == null ? "" : ", or leave the same wrong output")
        + (followsExpectation ? ", or be one that REDUCE_EXPECT describes" : "");
  }
}
