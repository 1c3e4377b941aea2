package dev.irreduce.oracles.internal.oracle;

/** How often a failure showed: in {@code hits} of {@code runs}. */
public record Rate(int hits, int runs) {
  public static final Rate ONCE = new Rate(1, 1);

  public Rate plus(int moreHits, int moreRuns) {
    return new Rate(hits + moreHits, runs + moreRuns);
  }

  public boolean isSteady() {
    return hits == runs;
  }

  public double share() {
    return (double) hits / runs;
  }
}
