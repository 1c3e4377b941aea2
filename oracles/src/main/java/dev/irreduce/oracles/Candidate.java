package dev.irreduce.oracles;

import dev.irreduce.oracles.internal.sandbox.Submission;

/** A text to be judged. An oracle that wraps another may pass on a candidate of its own making. */
public interface Candidate {
  /** A candidate with this text, for calling an oracle by hand. */
  static Candidate of(String text, Tag tag) {
    return Submission.of(text, tag);
  }

  /** The bytes read as UTF-8. */
  String text();

  /** The text itself and not a copy, as it may be a gigabyte. It must not be changed. */
  byte[] bytes();

  /** The weakest tag among all the edits between the input and this text. */
  Tag tag();

  /** JSON that says which stores of the input now write a constant, or are gone. */
  String expectation();

  /** Whether {@link #expectation} tells all that the latest edit does to the output. */
  boolean isDescribed();
}
