package dev.irreduce.reducer.internal.edit;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Slot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One proposal.
 *
 * @param target what it changes, named so that other edits do not alter the name; edits with the
 *     same target are alternatives and never go into one candidate
 * @param variant which alternative this is
 * @param hypothesis what is true if the failure survives it
 * @param risk the chance, before any evidence, that it loses the failure
 * @param removes the origin of an op that is shown to be needed if this edit fails, or -1
 */
public record Edit(
    String target,
    String variant,
    String hypothesis,
    Tag tag,
    double risk,
    int removes,
    List<Change> changes) {
  /** The risk of an edit that almost always works. */
  public static final double SAFE = 0.04;

  public static final double LIKELY = 0.2;
  public static final double EVEN = 0.4;
  public static final double DOUBTFUL = 0.7;

  public boolean isSafe() {
    return risk <= SAFE;
  }

  /** Whether the edit will more likely fail than work. */
  public boolean isDoubtful() {
    return risk >= DOUBTFUL;
  }

  /** Starts an edit. */
  public static Builder of(String target, String hypothesis, double risk) {
    return new Builder(target, hypothesis, risk);
  }

  /** Starts an edit of an op. */
  public static Builder of(Op op, String hypothesis, double risk) {
    return new Builder(nameOf(op), hypothesis, risk);
  }

  /** The target of the edits of an op. */
  public static String nameOf(Op op) {
    return "op" + op.origin();
  }

  /** A name for a value that lasts as long as its op or its own name. */
  public static String nameOf(Value value) {
    Op owner = value.owner();
    return (owner == null ? "" : nameOf(owner)) + value.name();
  }

  /** Collects changes; the tag is the weakest of theirs. */
  public static final class Builder {
    private final String target;
    private final String hypothesis;
    private final double risk;
    private final List<Change> changes = new ArrayList<>();
    private String variant = "";
    private Tag tag = Tag.PRESERVE;
    private int removes = -1;
    private boolean possible = true;

    private Builder(String target, String hypothesis, double risk) {
      this.target = target;
      this.hypothesis = hypothesis;
      this.risk = risk;
    }

    public Builder variant(Object name) {
      variant = name.toString();
      return this;
    }

    public Builder tag(Tag more) {
      tag = tag.weakest(more);
      return this;
    }

    /** Adds a change; null makes the edit impossible. */
    public Builder add(@Nullable Change change) {
      possible &= change != null;
      if (change != null) {
        changes.add(change);
      }
      return this;
    }

    public Builder addAll(Collection<? extends Change> more) {
      changes.addAll(more);
      return this;
    }

    /** Adds a stand-in; null makes the edit impossible. */
    public Builder supply(StandIns.@Nullable Supply supply) {
      return supply == null ? add(null) : add(supply.change()).tag(supply.tag());
    }

    /** Adds the best stand-in for each of these values that is used. */
    public Builder supplyUsed(List<Value> values, EditContext subject) {
      values.stream()
          .filter(value -> !value.uses().isEmpty())
          .forEach(value -> supply(subject.standIns().best(value)));
      return this;
    }

    /** Erases an op, which is shown to be needed if the edit fails. */
    public Builder erase(Op op, EditContext subject) {
      removes = op.origin();
      return add(new Change.EraseOp(op)).tag(subject.tagger().erasing(op));
    }

    public Builder drop(List<Slot> slots) {
      return addAll(slots.stream().map(Change.DropItem::new).toList());
    }

    /** Adds the edit to a list, if it is possible and changes something. */
    public void into(List<Edit> edits) {
      if (possible && !changes.isEmpty()) {
        edits.add(new Edit(target, variant, hypothesis, tag, risk, removes, List.copyOf(changes)));
      }
    }
  }
}
