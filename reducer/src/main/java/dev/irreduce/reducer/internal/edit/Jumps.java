package dev.irreduce.reducer.internal.edit;

import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.model.Successor;
import org.jspecify.annotations.Nullable;

/** Rewrites branches. */
public final class Jumps {
  private Jumps() {}

  /** The change that turns a branch into a jump along one edge, or null if it cannot be spelled. */
  public static @Nullable Change along(Successor edge, Types types) {
    return BranchChanges.toJump(edge, types);
  }
}
