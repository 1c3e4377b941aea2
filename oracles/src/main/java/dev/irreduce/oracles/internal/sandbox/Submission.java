package dev.irreduce.oracles.internal.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Tag;
import java.util.List;

/**
 * A candidate, and how to run it.
 *
 * @param command the words to run in place of the test's own; none means its own
 */
@SuppressWarnings("ArrayRecordComponent") // The bytes may be a gigabyte, and are never compared.
public record Submission(
    byte[] bytes, Tag tag, String expectation, boolean isDescribed, List<String> command)
    implements Candidate {
  /** The expectation of a text in which every store is as it was in the input. */
  public static final String NO_EXPECTATION = "{\"stores\":[]}";

  public static Submission of(String text, Tag tag) {
    return new Submission(text.getBytes(UTF_8), tag, NO_EXPECTATION, true, List.of());
  }

  public static Submission of(Candidate candidate) {
    return (Submission) candidate;
  }

  /** A text that is run only to see what happens. */
  public static Submission probe(byte[] text) {
    return new Submission(text, Tag.OBSERVE, NO_EXPECTATION, true, List.of());
  }

  @Override
  public String text() {
    return new String(bytes, UTF_8);
  }

  public Submission withoutCommand() {
    return new Submission(bytes, tag, expectation, isDescribed, List.of());
  }
}
