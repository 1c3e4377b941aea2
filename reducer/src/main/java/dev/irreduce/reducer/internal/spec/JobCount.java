package dev.irreduce.reducer.internal.spec;

import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.oracle.CallLimits;
import dev.irreduce.reducer.internal.input.Input;
import java.util.Optional;

/** How many calls of a reduction run at once. */
public final class JobCount {
  /** More jobs gain little, as most calls that look further ahead are wasted. */
  private static final int MOST_BY_DEFAULT = 4;

  /** Several compilers on a larger input could exhaust the memory. */
  private static final int LARGEST_INPUT = 8 << 20;

  private JobCount() {}

  /** The user's choice. Without one, several if nothing but a compiler runs, and otherwise one. */
  public static int of(RunSpec spec, Optional<Input> input) {
    return spec.capacity().givenJobs() == null && isSafe(spec, input)
        ? Math.min(MOST_BY_DEFAULT, Runtime.getRuntime().availableProcessors())
        : spec.capacity().jobs();
  }

  private static boolean isSafe(RunSpec spec, Optional<Input> input) {
    TestSpec test = spec.test();
    boolean runsUsersCode =
        test.reference().command() != null
            || !test.site().launcher().isBlank()
            || !spec.controls().mustPass().isEmpty();
    // A busy machine must not turn a call into a hang.
    boolean isTimed =
        !test.limits().equals(CallLimits.NONE) || test.criteria().signal() == Signal.HANG;
    return !runsUsersCode
        && !isTimed
        && input.filter(text -> text.source().raw().length() <= LARGEST_INPUT).isPresent()
        && test.kind().isOnlyACompiler(test);
  }
}
