package dev.irreduce.reducer.internal.search;

import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Tag;
import java.util.List;

/**
 * What the oracle is told about a text, apart from the text itself.
 *
 * @param tag the weakest among all edits since the input
 * @param expectation see {@link Candidate#expectation}
 * @param described see {@link Candidate#isDescribed}
 * @param command see {@link Candidate#runBy}
 */
public record Claim(Tag tag, String expectation, boolean described, List<String> command) {
  public static final Claim UNCHANGED =
      new Claim(Tag.PRESERVE, Candidate.NO_EXPECTATION, true, List.of());

  public Candidate about(byte[] text) {
    return new Candidate(text, tag, expectation, described).runBy(command);
  }
}
