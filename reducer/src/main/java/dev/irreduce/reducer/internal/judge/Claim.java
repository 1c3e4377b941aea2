package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.sandbox.Submission;
import java.util.List;

/**
 * What the oracle is told about a text, apart from the text itself.
 *
 * @param tag the weakest among all edits since the input
 * @param expectation see {@link Submission#expectation}
 * @param described see {@link Submission#isDescribed}
 * @param command see {@link Submission#command}
 */
public record Claim(Tag tag, String expectation, boolean described, List<String> command) {
  public static final Claim UNCHANGED =
      new Claim(Tag.PRESERVE, Submission.NO_EXPECTATION, true, List.of());

  public Submission about(byte[] text) {
    return new Submission(text, tag, expectation, described, command);
  }
}
