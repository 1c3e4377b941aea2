package dev.irreduce.oracles;

import dev.irreduce.oracles.internal.process.Execution;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** An oracle that runs a user's test on each candidate. */
public final class CommandOracle implements Oracle {
  private static final Duration LEAST_TIMEOUT = Duration.ofSeconds(5);
  private static final int TIMEOUT_FACTOR = 10;

  private final Workbench bench;
  private final Workbench.Call call;
  private final Predicate<Execution> rule;
  private final Outcome baseline;

  /**
   * How to read the test.
   *
   * @param match text that the output must hold
   * @param timeout for each call; by default ten times what the input took
   */
  public record Options(
      Interesting interesting, Optional<Pattern> match, Optional<Duration> timeout) {}

  private CommandOracle(
      Workbench bench, Workbench.Call call, Predicate<Execution> rule, Execution first) {
    this.bench = bench;
    this.call = call;
    this.rule = rule;
    this.baseline = outcome(first);
  }

  /**
   * Runs the test on the input to learn how it behaves.
   *
   * @throws OracleException if the input does not show the failure
   */
  public static CommandOracle calibrate(
      Workbench bench, TestCommand command, byte[] input, Options options)
      throws OracleException, InterruptedException {
    Workbench.Call call = Workbench.Call.of(command, options.timeout().orElse(null));
    Execution first = bench.run(call, new Candidate(input, Tag.OBSERVE, Candidate.NO_EXPECTATION));
    Predicate<Execution> status =
        switch (options.interesting()) {
          case EXIT_ZERO -> run -> run.status() == 0;
          case EXIT_NONZERO -> run -> run.status() != 0;
          case AUTO -> run -> options.match().isPresent() || run.status() == first.status();
        };
    Predicate<Execution> rule =
        status
            .and(run -> run.ending() == Execution.Ending.EXITED)
            .and(
                run ->
                    options
                        .match()
                        .map(pattern -> pattern.matcher(run.output()).find())
                        .orElse(true));
    if (!rule.test(first)) {
      throw new OracleException("the input does not show the failure.\n" + first.transcript());
    }
    Duration scaled = first.time().multipliedBy(TIMEOUT_FACTOR);
    Workbench.Call bounded =
        call.within(
            options.timeout().orElse(scaled.compareTo(LEAST_TIMEOUT) > 0 ? scaled : LEAST_TIMEOUT));
    if (options.interesting() == Interesting.AUTO
        && options.match().isEmpty()
        && rule.test(bench.run(bounded, Candidate.of("module {\n}\n", Tag.OBSERVE)))) {
      throw new OracleException(
          "the test treats an empty module as it treats the input.\n" + first.transcript());
    }
    return new CommandOracle(bench, bounded, rule, first);
  }

  /** What the input did. */
  public Outcome baseline() {
    return baseline;
  }

  @Override
  public Outcome judge(Candidate candidate) throws InterruptedException {
    return outcome(bench.run(call, candidate));
  }

  private Outcome outcome(Execution run) {
    Verdict verdict =
        switch (run.ending()) {
          case NOT_STARTED -> Verdict.INCONCLUSIVE;
          case TIMED_OUT -> Verdict.TIMEOUT;
          case EXITED -> rule.test(run) ? Verdict.SURVIVES : Verdict.DISAPPEARS;
        };
    return new Outcome(
        verdict,
        run.summary(),
        Diagnostics.in(run.output(), bench.fileName()),
        run.ending() == Execution.Ending.EXITED
            ? OptionalInt.of(run.status())
            : OptionalInt.empty(),
        run.time());
  }
}
