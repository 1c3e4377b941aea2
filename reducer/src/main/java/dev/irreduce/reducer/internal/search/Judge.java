package dev.irreduce.reducer.internal.search;

import dev.irreduce.oracles.Calibrated;
import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.OptTool;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Rate;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.Program;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Owns the best program, and decides which candidates reach the oracle and what its answers mean.
 */
final class Judge {
  /**
   * After this many rejections in a row, and each doubling of that, the best program is run again.
   */
  private static final int SUSPICIOUS_STREAK = 16;

  private static final int FIRST_SAMPLES = 3;
  private static final int FLAKY_SAMPLES = 20;

  /** A program is given up after this many misses, or twice the usual tries if that is more. */
  private static final int LEAST_MISSES = 12;

  private static final double WEAKENED = 0.6;

  private final Set<Tag> tags;
  private final Calls calls;
  private final Reliability reliability;
  private final double leastShare;
  private final Requirements requirements;
  private final Expectations expectations;

  /** The accepted texts, the best first. Only that one is held parsed. */
  private final Deque<Supplier<Calls.Item>> chain = new ArrayDeque<>();

  private final Set<Question> abandoned = new HashSet<>();
  private Calls.Method method = Oracle::judge;
  private Calls.Item best;
  private Size bestSize;
  private int generation;
  private int streak;

  /** What became of a proposal. */
  enum Ruling {
    ACCEPTED,
    /** The oracle said no, now or earlier. */
    REJECTED,
    /** Not shown to the oracle, as it is no simpler than the best. */
    NO_GAIN,
    /** Not shown to the oracle, as it is malformed or breaks a limit. */
    UNFIT
  }

  /** A ruling, and the oracle's answer if it had a say. */
  record Answer(Ruling ruling, @Nullable Outcome outcome) {
    boolean accepted() {
      return ruling == Ruling.ACCEPTED;
    }
  }

  Judge(Program input, Oracle oracle, Journal journal, SearchOptions options) {
    tags = oracle.tags();
    calls = new Calls(oracle, journal, options);
    reliability =
        new Reliability(oracle instanceof Calibrated calibrated ? calibrated.rate() : Rate.ONCE);
    leastShare = options.leastRate();
    requirements = new Requirements(input, options);
    expectations = new Expectations(input);
    best =
        Calls.Item.of(
            new Proposal(input, "input", List.of(), Tag.PRESERVE),
            Tag.PRESERVE,
            Candidate.NO_EXPECTATION,
            true);
    bestSize = new Size(input);
  }

  Program best() {
    return best.program();
  }

  /** The weakest tag in the chain that led to the best program. */
  Tag bestTag() {
    return best.chainTag();
  }

  /** Counts the gains that changed the program's structure. */
  int generation() {
    return generation;
  }

  int calls() {
    return calls.count();
  }

  Rate rate() {
    return reliability.rate();
  }

  Requirements requirements() {
    return requirements;
  }

  /** Lets a tool reject invalid candidates in the oracle's place. */
  void screenWith(OptTool tool) {
    method =
        (oracle, candidate) -> {
          Optional<Outcome> rejection = tool.reject(candidate.bytes());
          return rejection.isPresent() ? rejection.orElseThrow() : oracle.judge(candidate);
        };
  }

  Answer ask(Proposal proposal) {
    Program program = proposal.program();
    if (!tags.contains(proposal.tag()) || !requirements.areMetBy(program, best())) {
      return new Answer(Ruling.UNFIT, null);
    }
    Size size = new Size(program);
    if (!size.isSimplerThan(bestSize)) {
      return new Answer(Ruling.NO_GAIN, null);
    }
    // Only a test of the output cares, and such a test takes no relax edits.
    boolean described =
        tags.contains(Tag.RELAX)
            || proposal.tag() == Tag.PRESERVE
            || Effects.differOnlyAsExpected(best(), program);
    Calls.Item item =
        Calls.Item.of(
            proposal, bestTag().weakest(proposal.tag()), expectations.of(program), described);
    int before = calls();
    if (!abandoned.contains(item.question()) && tryUntilItShows(item)) {
      generation += size.isSmallerInStructure(bestSize) ? 1 : 0;
      chain.push(shelve(best));
      best = item;
      bestSize = size;
      streak = 0;
      return new Answer(Ruling.ACCEPTED, null);
    }
    if (calls() > before && ++streak >= SUSPICIOUS_STREAK && Integer.bitCount(streak) == 1) {
      recheck(Oracle::judge);
    }
    return new Answer(
        Ruling.REJECTED, calls.history(item).stream().reduce((first, last) -> last).orElse(null));
  }

  /** A hit that comes late must be repeated, and then counts only if it is frequent enough. */
  private boolean tryUntilItShows(Calls.Item item) {
    List<Outcome> earlier = calls.history(item);
    int hits = (int) earlier.stream().filter(Outcome::holds).count();
    boolean settled = earlier.stream().anyMatch(outcome -> outcome.verdict() == Verdict.INVALID);
    for (int run = earlier.size() + 1;
        !settled && run <= reliability.tries() * Math.min(hits + 1, 2);
        run++) {
      Outcome outcome = calls.next(item, method);
      hits += outcome.holds() ? 1 : 0;
      double share = hits / (double) run / rate().share();
      boolean keep =
          outcome.holds() && (hits == 1 ? !reliability.isLate(run) : share >= leastShare);
      calls.record(
          item,
          keep && hits > 1 && share < WEAKENED
              ? new Outcome(
                  Verdict.WEAKENS,
                  outcome.signature(),
                  outcome.diagnostics(),
                  outcome.exitStatus(),
                  outcome.time())
              : outcome,
          keep);
      if (keep) {
        return true;
      }
      settled = outcome.verdict() == Verdict.INVALID;
    }
    return false;
  }

  /** Runs the best program until the failure's rate is known well enough. */
  void measure() {
    Calls.Item probe = best.as("recheck", "the failure shows every time");
    while (rate().runs() < (rate().isSteady() ? FIRST_SAMPLES : FLAKY_SAMPLES)) {
      Outcome outcome = calls.next(probe, Oracle::judge);
      calls.record(probe, outcome, false);
      reliability.observe(outcome.holds() ? 1 : 0, 1);
    }
  }

  /**
   * Runs the best program again, and backs up the chain if it has lost the failure.
   *
   * @throws Restart if it backed up, or found that rejections have been too hasty
   */
  void recheck(Calls.Method how) {
    int tries = reliability.tries();
    Calls.Item standing = best;
    boolean backedUp = false;
    while (!reproduces(standing, how, backedUp)) {
      abandoned.add(standing.question());
      if (chain.isEmpty()) {
        throw new Stop(
            Search.Ending.ORACLE_FAILED, "not even the input shows the failure any more");
      }
      standing = chain.pop().get();
      backedUp = true;
    }
    best = standing;
    bestSize = new Size(best());
    measure();
    if (backedUp || reliability.tries() >= tries * 1.5) {
      streak = 0;
      throw new Restart();
    }
  }

  private boolean reproduces(Calls.Item item, Calls.Method how, boolean backingUp) {
    Calls.Item probe =
        backingUp
            ? item.as("back-up", "later steps lost the failure, and this one has it")
            : item.as("recheck", "the best result still fails");
    for (int run = 1; run <= Math.max(LEAST_MISSES, 2 * reliability.tries()); run++) {
      Outcome outcome = calls.next(probe, how);
      calls.record(probe, outcome, backingUp && outcome.holds());
      if (outcome.holds()) {
        reliability.observe(1, run);
        return true;
      }
    }
    return false;
  }

  /** Keeps what is needed to make the item again, which is far smaller than a parsed program. */
  private static Supplier<Calls.Item> shelve(Calls.Item item) {
    Supplier<Program> program = item.program().shelved();
    Tag tag = item.chainTag();
    String expectation = item.expectation();
    boolean described = item.described();
    return () ->
        Calls.Item.of(new Proposal(program.get(), "", List.of(), tag), tag, expectation, described);
  }
}
