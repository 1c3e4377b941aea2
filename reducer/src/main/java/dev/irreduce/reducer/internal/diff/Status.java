package dev.irreduce.reducer.internal.diff;

/** How the generated program stands to the reference in one respect. */
public enum Status {
  MATCH,
  SEMANTIC_EQUIV,
  DIFFERS,
  MISSING,
  EXTRA
}
