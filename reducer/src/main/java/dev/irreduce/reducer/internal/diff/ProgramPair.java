package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;

/** The reference (ours) and the generated program (theirs), and the ops paired so far. */
record ProgramPair(
    Graph ours,
    Graph theirs,
    SemanticHashes ourHashes,
    SemanticHashes theirHashes,
    Policy policy,
    Counterparts pairs) {
  boolean meanTheSame(Value old, Value now) {
    return ourHashes.of(old) == theirHashes.of(now);
  }

  boolean meanTheSame(Op old, Op now) {
    return ourHashes.of(old) == theirHashes.of(now);
  }

  /** Whether the same ops, with the same labels, compute both values. */
  boolean haveSameStructure(Value old, Value now) {
    return ours.structure(old) == theirs.structure(now);
  }

  /** Whether the generated program has no op like this one of the reference. */
  boolean isGone(Op old) {
    return !theirs.hasStructure(ours.structure(old));
  }

  /** Whether the reference has no op like this one of the generated program. */
  boolean isNew(Op now) {
    return !ours.hasStructure(theirs.structure(now));
  }
}
