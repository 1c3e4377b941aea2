package dev.irreduce.oracles;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.Predicate;

/** Says whether a candidate still shows the failure. */
@FunctionalInterface
public interface Oracle {
  /**
   * Runs the test once. With several jobs, several threads call this at once, and a call whose
   * answer is no longer needed is interrupted.
   */
  Outcome judge(Candidate candidate) throws InterruptedException;

  /** Judges a final result, with more patience where that matters, as it does for a hang. */
  default Outcome confirm(Candidate candidate) throws InterruptedException {
    return judge(candidate);
  }

  /** The kinds of edit that this oracle can judge. The search proposes no others. */
  default Set<Tag> tags() {
    return EnumSet.of(Tag.PRESERVE, Tag.REPLACE, Tag.RELAX);
  }

  /** An oracle from a test of the text, which returns true while the failure shows. */
  static Oracle of(Predicate<String> fails) {
    return candidate ->
        fails.test(candidate.text())
            ? Outcome.of(Verdict.SURVIVES, "predicate holds")
            : Outcome.of(Verdict.DISAPPEARS, "");
  }
}
