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
    OutputTest output = settings.output();
    if (output != null) {
      return Optional.of(
          new FailureRule(
              run -> run.status() == 0 && objection(output, run).isEmpty(), null, output.words()));
    }
    Criteria criteria = settings.criteria();
    Pattern match = criteria.match();
    if (!criteria.spellsOutRule()) {
      return Optional.empty();
    }
    Predicate<Execution> status =
        run ->
            criteria.interesting() == Interesting.AUTO
                || (run.status() == 0) == (criteria.interesting() == Interesting.EXIT_ZERO);
    Predicate<Execution> ended =
        run ->
            run.ending()
                == (criteria.signal() == Signal.HANG
                    ? Execution.Ending.TIMED_OUT
                    : Execution.Ending.EXITED);
    String words =
        Stream.of(
                criteria.interesting() == Interesting.AUTO
                    ? ""
                    : criteria.interesting() == Interesting.EXIT_ZERO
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
   * Why the output lacks the property. An interrupt counts as a reason, and stays set for the
   * caller.
   */
  static Optional<String> objection(OutputTest test, Execution run) {
    try {
      return test.objection(run.stdout());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.of("interrupted");
    }
  }

  /** The rule that a candidate must behave as this run of the input did. */
  static FailureRule like(Execution first) {
    Predicate<Execution> test =
        run ->
            run.ending() == first.ending()
                && (run.ending() != Execution.Ending.EXITED || run.status() == first.status());
    Optional<FailureSignature> seen = SignatureReader.of(first);
    // If the input failed silently, a candidate that crashes with the same status does not count.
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

  /** This rule, without what differs in another failing run of the input. */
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
