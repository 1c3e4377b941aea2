package dev.irreduce.reducer.internal.run;

import dev.irreduce.oracles.CalibratedOracle;
import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Failure;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.sandbox.Submission;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A calibrated test that a user of the library holds, with the processes behind it. */
@SuppressWarnings("ArrayRecordComponent") // Oracles are never compared.
record OpenOracle(Calibrated oracle, byte[] input, Runnable closer) implements CalibratedOracle {
  @Override
  public Outcome baseline() {
    return oracle.baseline();
  }

  @Override
  public Optional<Failure> failure() {
    return oracle.failure();
  }

  @Override
  public Set<Tag> tags() {
    return oracle.tags();
  }

  @Override
  public Outcome judge(Candidate candidate) throws InterruptedException {
    return oracle.judge(tagged(candidate));
  }

  @Override
  public Outcome confirm(Candidate candidate) throws InterruptedException {
    return oracle.confirm(tagged(candidate));
  }

  /**
   * A reduction first asks about the input as a probe. A wrong-result test would take that tag to
   * mean that the output may have changed, and reject it.
   */
  private Candidate tagged(Candidate candidate) {
    return Arrays.equals(candidate.bytes(), input)
        ? new Submission(input, Tag.PRESERVE, Submission.NO_EXPECTATION, true, List.of())
        : candidate;
  }

  @Override
  public void close() {
    closer.run();
  }
}
