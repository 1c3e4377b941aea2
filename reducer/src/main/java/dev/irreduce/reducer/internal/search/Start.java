package dev.irreduce.reducer.internal.search;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.judge.Candidate;

/**
 * Where a search begins: at the input, or at a step that an earlier search reached.
 *
 * @param outcome what the oracle said about the candidate
 */
public record Start(Program input, Candidate candidate, Outcome outcome) {
  public static Start at(Program input, Outcome baseline) {
    return new Start(input, Candidate.input(input), baseline);
  }
}
