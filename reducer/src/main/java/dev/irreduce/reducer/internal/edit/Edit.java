package dev.irreduce.reducer.internal.edit;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Slot;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One proposed change to a program, as data.
 *
 * @param target a name for what it changes, which stays the same when other edits are applied.
 *     Edits with the same target are alternatives, and never go into one candidate
 * @param variant which alternative this is
 * @param hypothesis what is true if the failure survives it
 * @param risk the chance, before any evidence, that it loses the failure
 * @param removes the origin of the op that it erases, or -1. If the edit fails, that op is needed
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

  /** The op that this edit takes away, if that is what it is about. */
  public Optional<Op> erased() {
    return changes.stream()
        .flatMap(change -> change instanceof Change.EraseOp erase ? Stream.of(erase.op()) : null)
        .filter(op -> op.symbol().isEmpty() && nameOf(op).equals(target))
        .findFirst();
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

  /** The target of the edits of a value. It stays the same until the value is renamed. */
  public static String nameOf(Value value) {
    Op owner = value.owner();
    return (owner == null ? "" : nameOf(owner)) + value.name();
  }

  /** Collects the changes of an edit. The edit gets the weakest of the tags that are given. */
  public static final class Builder {
    private final String target;
    private final String hypothesis;
    private final double risk;
    private final List<Change> changes = new ArrayList<>();
    private String variant = "";
    private Tag tag = Tag.PRESERVE;
    private int removes = -1;
    private boolean abandoned;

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

    /** Gives up on the edit, so that {@link #into} leaves it out. */
    public Builder abandon() {
      abandoned = true;
      return this;
    }

    public Builder add(Change change) {
      changes.add(change);
      return this;
    }

    public Builder replaceToken(Tokens tokens, int token, String text) {
      return add(Change.replace(tokens.span(Range.of(token)), text));
    }

    public Builder addAll(Collection<? extends Change> more) {
      changes.addAll(more);
      return this;
    }

    /** Adds a stand-in, or abandons the edit if none was found. */
    public Builder supply(StandIns.@Nullable Supply supply) {
      return supply == null ? abandon() : add(supply.change()).tag(supply.tag());
    }

    /** Adds the best stand-in for each of these values that is used. */
    public Builder supplyUsed(List<Value> values, EditContext context) {
      values.stream()
          .filter(value -> !value.uses().isEmpty())
          .forEach(value -> supply(context.standIns().best(value)));
      return this;
    }

    /** Erases an op. If the edit then fails, the search marks the op as needed. */
    public Builder erase(Op op, EditContext context) {
      removes = op.origin();
      return add(new Change.EraseOp(op)).tag(context.tagger().erasing(op));
    }

    public Builder drop(List<Slot> slots) {
      return addAll(slots.stream().map(Change.DropItem::new).toList());
    }

    /** Adds the edit to a list, unless it was abandoned or changes nothing. */
    public void into(List<Edit> edits) {
      if (!abandoned && !changes.isEmpty()) {
        edits.add(new Edit(target, variant, hypothesis, tag, risk, removes, List.copyOf(changes)));
      }
    }
  }
}
