package dev.irreduce.reducer;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Change;
import java.util.List;

/** Changes that are made together. Edits whose first change is at one op are alternatives. */
public final class Edit {
  private final String hypothesis;
  private final Tag tag;
  private final List<Change> changes;
  private final double risk;

  private Edit(String hypothesis, Tag tag, List<Change> changes, double risk) {
    this.hypothesis = requireNonNull(hypothesis);
    this.tag = requireNonNull(tag);
    this.changes = changes;
    this.risk = risk;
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
    return new Edit(hypothesis, tag, List.of(changes), 0.2);
  }

  /**
   * The same edit with another {@link #risk}, above 0 and below 1. Edits with a low risk are tried
   * first and in large groups. Those at 0.7 or more wait until all others have been tried.
   *
   * @since 0.2.0
   */
  public Edit withRisk(double risk) {
    if (!(risk > 0 && risk < 1)) {
      throw new IllegalArgumentException("a risk must be above 0 and below 1, not " + risk);
    }
    return new Edit(hypothesis, tag, changes, risk);
  }

  /**
   * The chance that this edit loses the failure; 0.2 unless it was set.
   *
   * @since 0.2.0
   */
  public double risk() {
    return risk;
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
