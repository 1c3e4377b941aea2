package dev.irreduce.oracles.internal.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Tag;
import java.util.List;

/**
 * A candidate as the sandbox takes it.
 *
 * @param command a command to run instead of the test's own, or empty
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

  /** Any candidate, also one that a user of the library has implemented. */
  public static Submission of(Candidate any) {
    return any instanceof Submission own
        ? own
        : new Submission(any.bytes(), any.tag(), any.expectation(), any.isDescribed(), List.of());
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
