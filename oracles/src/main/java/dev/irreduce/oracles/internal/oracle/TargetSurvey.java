package dev.irreduce.oracles.internal.oracle;

import dev.irreduce.oracles.internal.failure.FailureSignature;
import dev.irreduce.oracles.internal.failure.SignatureReader;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What happens when one text is compiled for several targets or configurations.
 *
 * @param rows one for each, in the order given
 * @param conclusion what they say together
 */
public record TargetSurvey(List<Row> rows, String conclusion) {
  /** What one compile says about the text. */
  public enum Result {
    COMPILES("compiles"),
    NOWHERE("compiles nowhere"),
    TARGET_DEPENDENT("may depend on the target"),
    /** No evidence either way. */
    UNAVAILABLE("could not compile at all");

    private final String words;

    Result(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }
  }

  /** One target or configuration, with the root cause if it failed. */
  public record Row(String name, Result result, String cause) {}

  /** Runs each of the named commands on the text. */
  public static TargetSurvey of(
      Sandbox sandbox, Map<String, TestCommand> commands, byte[] text, OracleSettings settings)
      throws InterruptedException {
    List<Row> rows = new ArrayList<>();
    for (Map.Entry<String, TestCommand> entry : commands.entrySet()) {
      Execution run =
          TestRunner.of(sandbox, entry.getValue(), settings)
              .boundedBy(Duration.ofMinutes(1))
              .run(Submission.probe(text));
      Optional<FailureSignature> seen = SignatureReader.of(run);
      // Only a refusal before any pass is known not to be the target's doing.
      Result result =
          run.couldNotRun()
              ? Result.UNAVAILABLE
              : seen.isEmpty() && run.status() == 0
                  ? Result.COMPILES
                  : seen.filter(FailureSignature::atInput).isPresent()
                      ? Result.NOWHERE
                      : Result.TARGET_DEPENDENT;
      String cause =
          result == Result.UNAVAILABLE
              ? run.output().strip().lines().reduce((a, b) -> b).orElse(run.summary())
              : seen.map(FailureSignature::cause)
                  .orElse(result == Result.COMPILES ? "" : run.summary());
      rows.add(new Row(entry.getKey(), result, cause));
    }
    return new TargetSurvey(
        List.copyOf(rows),
        conclude(rows.stream().map(Row::result).collect(Collectors.toSet()), rows.size()));
  }

  private static String conclude(Set<Result> results, int count) {
    if (!results.contains(Result.TARGET_DEPENDENT)) {
      return results.contains(Result.NOWHERE)
          ? "It is refused before any pass runs, so no target compiles it."
          : "";
    }
    return results.contains(Result.COMPILES)
        ? "The failure depends on the target or configuration."
        : count > 1
            ? "It fails on all that could be tried; --target adds another."
            : "To see whether other targets fail too, add --target, as in --target sm80.";
  }
}
