package dev.irreduce.reducer;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Change;
import java.util.List;

/** A proposal: changes that go together. Edits whose first change is at one op are alternatives. */
public final class Edit {
  private final String hypothesis;
  private final Tag tag;
  private final List<Change> changes;

  private Edit(String hypothesis, Tag tag, List<Change> changes) {
    this.hypothesis = requireNonNull(hypothesis);
    this.tag = requireNonNull(tag);
    this.changes = changes;
  }

  /**
   * Makes an edit of one or more changes.
   *
   * @param hypothesis what is true if the failure survives it, for the evidence
   * @param tag what it does to the program's meaning. The search believes this, so in doubt give
   *     {@link Tag#RELAX}
   */
  public static Edit of(String hypothesis, Tag tag, Change... changes) {
    if (tag == Tag.OBSERVE || changes.length == 0) {
      throw new IllegalArgumentException("an edit needs a change, and a tag other than observe");
    }
    return new Edit(hypothesis, tag, List.of(changes));
  }

  /** What is true if the failure survives it. */
  public String hypothesis() {
    return hypothesis;
  }

  /** What it does to the program's meaning. */
  public Tag tag() {
    return tag;
  }

  /** What it changes. */
  public List<Change> changes() {
    return changes;
  }
}
