package dev.irreduce.oracles.internal.oracle;

import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.failure.FailureSignature;
import dev.irreduce.oracles.internal.failure.SignatureReader;
import dev.irreduce.oracles.internal.process.Execution;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What counts as the input's failure.
 *
 * @param test the part that is about exit status and matched text
 * @param pin the signature to repeat, if one is pinned
 * @param words the test, for people
 */
record FailureRule(Predicate<Execution> test, FailureSignature.@Nullable Pin pin, String words) {
  /** The rule that the user spelled out, if any. */
  static Optional<FailureRule> explicit(OracleSettings settings) {
    OutputTest output = settings.output;
    if (output != null) {
      return Optional.of(
          new FailureRule(
              run -> run.status() == 0 && objection(output, run).isEmpty(), null, output.words()));
    }
    Pattern match = settings.match;
    if (settings.interesting == Interesting.AUTO && match == null) {
      return Optional.empty();
    }
    Predicate<Execution> status =
        run ->
            settings.interesting == Interesting.AUTO
                || (run.status() == 0) == (settings.interesting == Interesting.EXIT_ZERO);
    Predicate<Execution> ended =
        run ->
            run.ending()
                == (settings.signal == Signal.HANG
                    ? Execution.Ending.TIMED_OUT
                    : Execution.Ending.EXITED);
    String words =
        Stream.of(
                settings.interesting == Interesting.AUTO
                    ? ""
                    : settings.interesting == Interesting.EXIT_ZERO
                        ? "exit 0"
                        : "exit other than 0",
                match == null ? "" : "output matching " + match)
            .filter(part -> !part.isEmpty())
            .collect(joining(" and "));
    return Optional.of(
        new FailureRule(
            ended.and(status).and(run -> match == null || match.matcher(run.output()).find()),
            null,
            words));
  }

  /**
   * An interrupted look at the output finds nothing, and leaves the interrupt for the next wait.
   */
  static Optional<String> objection(OutputTest test, Execution run) {
    try {
      return test.objection(run.stdout());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.of("interrupted");
    }
  }

  /** "Behaves as this run did." */
  static FailureRule like(Execution first) {
    Predicate<Execution> test =
        run ->
            run.ending() == first.ending()
                && (run.ending() != Execution.Ending.EXITED || run.status() == first.status());
    Optional<FailureSignature> seen = SignatureReader.of(first);
    // A test that has no message of its own must not mistake a crash's exit status for its verdict.
    return new FailureRule(
        seen.isPresent() || first.status() == 0
            ? test
            : test.and(run -> SignatureReader.of(run).isEmpty()),
        seen.map(FailureSignature::pin).orElse(null),
        first.summary());
  }

  boolean holds(Execution run) {
    return !run.couldNotRun()
        && test.test(run)
        && (pin == null || SignatureReader.of(run).filter(pin::matches).isPresent());
  }

  /**
   * The part of this rule that another run of the input bears out, unless it is no failure at all.
   */
  FailureRule narrowedBy(Execution run) {
    return pin == null || !test.test(run)
        ? this
        : new FailureRule(
            test, SignatureReader.of(run).flatMap(pin::narrowedBy).orElse(pin), words);
  }

  @Override
  public String toString() {
    return pin == null ? words : pin.toString();
  }
}
