package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;

/** The two programs under comparison, and what is known of them so far. Ours is the reference. */
record Sides(
    Graph ours,
    Graph theirs,
    Meanings ourMeanings,
    Meanings theirMeanings,
    Policy policy,
    Pairs pairs) {
  boolean meanTheSame(Value old, Value now) {
    return ourMeanings.of(old) == theirMeanings.of(now);
  }

  boolean meanTheSame(Op old, Op now) {
    return ourMeanings.of(old) == theirMeanings.of(now);
  }

  /** Whether they are computed alike, to the letter. */
  boolean haveOneShape(Value old, Value now) {
    return ours.shape(old) == theirs.shape(now);
  }

  /** Whether the generated program has no op like this one of the reference. */
  boolean isGone(Op old) {
    return !theirs.hasShape(ours.shape(old));
  }

  /** Whether the reference has no op like this one of the generated program. */
  boolean isNew(Op now) {
    return !ours.hasShape(theirs.shape(now));
  }
}
