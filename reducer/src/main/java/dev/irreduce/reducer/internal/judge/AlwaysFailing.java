package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Notices a test that has started to fail on everything, as one does that has lost its GPU or its
 * licence. Every candidate then looks like a gain, and the search would end with an empty program.
 */
public final class AlwaysFailing {
  private final Judge judge;
  private final Calls calls;
  private final Outages outages;
  private final boolean emptyMustPass;

  /** The latest candidate that ran clean, if {@link #emptyMustPass} is false. */
  private @Nullable Supplier<Candidate> clean;

  /** The steps up to this one came before an answer that a broken test would not have given. */
  private int sound;

  /** The identity of the best program when a candidate last ran clean. */
  private String bestWhenClean = "";

  private boolean due;
  private boolean broke;
  private boolean wasHollow;

  /**
   * Watches a judge's answers.
   *
   * @param emptyMustPass whether an empty module is known not to fail. If it is not, the latest
   *     candidate that ran clean serves as the probe
   */
  public AlwaysFailing(Judge judge, Calls calls, Outages outages, boolean emptyMustPass) {
    this.calls = calls;
    this.judge = judge;
    this.outages = outages;
    this.emptyMustPass = emptyMustPass;
    wasHollow = isHollow(judge.best().program());
  }

  public void heard(Candidate candidate, Answer answer) {
    if (answer.accepted()) {
      boolean hollow = isHollow(candidate.program());
      due = hollow && !wasHollow;
      wasHollow = hollow;
    } else if (answer.tookACall()
        && (answer.is(Verdict.DISAPPEARS) || answer.is(Verdict.INVALID))) {
      sound = judge.steps.last();
      bestWhenClean = answer.is(Verdict.DISAPPEARS) ? judge.best().identity() : bestWhenClean;
      clean = emptyMustPass || !answer.is(Verdict.DISAPPEARS) ? clean : candidate.shelved();
    }
  }

  /** Whether nothing is left but the functions and modules that held the code. */
  private static boolean isHollow(Program program) {
    return program.isStructured()
        ? program.ops().stream()
            .allMatch(
                op ->
                    op.has(Trait.MODULE)
                        || op.has(Trait.FUNCTION)
                        || op.has(Trait.RETURN)
                        || op.has(Trait.CONSTANT))
        : program.tokens().count() == 0;
  }

  public boolean hasSeenABreak() {
    return broke;
  }

  /** Checks at once if the latest gain was too good to be true. */
  public Judge.Recheck checkIfDue() {
    return due ? check() : Judge.Recheck.CONFIRMED;
  }

  /**
   * Runs a text that must not fail, unless one has run clean since the latest step. If it fails,
   * returns to the last sound step and waits.
   */
  public Judge.Recheck check() {
    due = false;
    Candidate probe = judge.best().identity().equals(bestWhenClean) ? null : probe();
    if (probe == null || !judge.probe(probe).outcome().holds()) {
      sound = judge.steps.last();
      return Judge.Recheck.CONFIRMED;
    }
    broke = true;
    calls.forgetAnswersAhead();
    judge.backUp(
        Math.min(sound, judge.steps.last()),
        "later steps were accepted by a test that failed on everything");
    sound = judge.steps.last();
    wasHollow = isHollow(judge.best().program());
    outages.awaitPass(probe, emptyMustPass ? "an empty module" : "a candidate that had run clean");
    return Judge.Recheck.RESTART;
  }

  private @Nullable Candidate probe() {
    if (emptyMustPass) {
      Program best = judge.best().program();
      Program empty = Program.read(Source.of(best.source().name(), "module {\n}\n"), best.facts());
      Proposal proposal =
          new Proposal(empty, "probe", List.of("an empty module does not fail"), Tag.OBSERVE);
      return Candidate.of(
          proposal, Tag.OBSERVE, Submission.NO_EXPECTATION, true, judge.best().command());
    }
    // With a flaky failure, a candidate that ran clean once may fail the next time.
    return clean == null || !judge.rate().isSteady()
        ? null
        : clean.get().asProbe("probe", "a candidate that ran clean still does");
  }
}
