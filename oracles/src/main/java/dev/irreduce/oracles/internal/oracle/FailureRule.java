package dev.irreduce.oracles.internal.oracle;

import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.failure.Contrast;
import dev.irreduce.oracles.internal.failure.FailureSignature;
import dev.irreduce.oracles.internal.failure.SignatureReader;
import dev.irreduce.oracles.internal.process.Execution;
import java.util.List;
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
 * @param contrast reads the signatures
 */
record FailureRule(
    Predicate<Execution> test,
    FailureSignature.@Nullable Pin pin,
    String words,
    Contrast contrast) {
  /** The rule that the user spelled out, if any. */
  static Optional<FailureRule> explicit(OracleSettings settings) {
    OutputTest output = settings.output();
    if (output != null) {
      return Optional.of(
          new FailureRule(
              run -> run.status() == 0 && objection(output, run).isEmpty(),
              null,
              output.words(),
              Contrast.NONE));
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
            words,
            Contrast.NONE));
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
        first.summary(),
        Contrast.NONE);
  }

  /** This rule, with the line that says why the input failed, if the contrast finds one. */
  FailureRule sharpenedBy(Contrast with, Execution first, byte[] input) {
    return new FailureRule(
        test,
        with.read(first).map(seen -> Contrast.withoutNames(seen.pin(), input)).orElse(null),
        words,
        with);
  }

  /** Whether this is the same kind of crash as the input's, with a whole stack. */
  boolean hasStack(Execution run) {
    return stackOf(run).isPresent();
  }

  /** Whether this is the same kind of crash as the input's, but with another stack. */
  boolean isCrashElsewhere(Execution run) {
    return hasStack(run) && !holds(run);
  }

  /**
   * The runs whose stacks are unlike most, if most are alike. While one thread reports its crash,
   * another may crash too and print its own stack first.
   */
  List<Execution> straysAmong(List<Execution> runs) {
    List<FailureSignature> stacks = stacksOf(runs);
    Predicate<FailureSignature> isUsual =
        stack -> 2 * stacks.stream().filter(stack::sharesFramesWith).count() > stacks.size();
    return stacks.stream().noneMatch(isUsual)
        ? List.of()
        : runs.stream().filter(run -> stackOf(run).filter(isUsual.negate()).isPresent()).toList();
  }

  /** This rule, with only the frames that the stacks of all these runs have. */
  FailureRule commonTo(List<Execution> runs) {
    return pin == null
        ? this
        : new FailureRule(test, pin.commonTo(stacksOf(runs)), words, contrast);
  }

  private List<FailureSignature> stacksOf(List<Execution> runs) {
    return runs.stream().flatMap(run -> stackOf(run).stream()).toList();
  }

  private Optional<FailureSignature> stackOf(Execution run) {
    return contrast
        .read(run)
        .filter(seen -> seen.signal() == Signal.CRASH && !seen.isCutShort() && test.test(run))
        .filter(seen -> pin != null && seen.messages().contains(pin.message()));
  }

  boolean holds(Execution run) {
    return !run.couldNotRun()
        && test.test(run)
        && (pin == null || contrast.read(run).filter(pin::matches).isPresent());
  }

  /** This rule, without what differs in another failing run of the input. */
  FailureRule narrowedBy(Execution run) {
    if (pin == null || !test.test(run)) {
      return this;
    }
    Optional<FailureSignature> seen = contrast.read(run);
    FailureSignature.Pin narrowed = seen.flatMap(pin::narrowedBy).orElse(pin);
    // If the output has no known form and no steady reason, only the exit status is left.
    boolean statusAlone =
        SignatureReader.of(run).isEmpty()
            && pin.message().equals(run.summary())
            && (seen.isEmpty() || narrowed.isVague());
    return new FailureRule(test, statusAlone ? null : narrowed, words, contrast);
  }

  @Override
  public String toString() {
    return pin == null ? words : pin.toString();
  }
}
