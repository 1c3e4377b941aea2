package dev.irreduce.oracles;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** A text to be judged. */
public final class Candidate {
  /** The expectation of a text in which every store is as it was in the input. */
  public static final String NO_EXPECTATION = "{\"stores\":[]}";

  private final byte[] bytes;
  private final Tag tag;
  private final String expectation;
  private final boolean described;
  private final List<String> command;

  /** Keeps the array, which may hold a gigabyte, without copying it. See the accessors. */
  public Candidate(byte[] bytes, Tag tag, String expectation, boolean described) {
    this(bytes, tag, expectation, described, List.of());
  }

  private Candidate(
      byte[] bytes, Tag tag, String expectation, boolean described, List<String> command) {
    this.command = command;
    this.described = described;
    this.bytes = bytes;
    this.tag = tag;
    this.expectation = expectation;
  }

  public static Candidate of(String text, Tag tag) {
    return new Candidate(text.getBytes(UTF_8), tag, NO_EXPECTATION, true);
  }

  /** The text itself, not a copy, so it must not be changed. */
  public byte[] bytes() {
    return bytes;
  }

  /** The bytes read as UTF-8. */
  public String text() {
    return new String(bytes, UTF_8);
  }

  /** The weakest tag among all the edits between the input and this text. */
  public Tag tag() {
    return tag;
  }

  /** Whether {@link #expectation} tells all that the latest edit does to the output. */
  public boolean isDescribed() {
    return described;
  }

  /** JSON that says which stores of the input now write a constant, or are gone. */
  public String expectation() {
    return expectation;
  }

  /** The same text, to be run by these words in place of the test's own; none means its own. */
  public Candidate runBy(List<String> words) {
    return new Candidate(bytes, tag, expectation, described, List.copyOf(words));
  }

  /** See {@link #runBy}. */
  public List<String> command() {
    return command;
  }
}
