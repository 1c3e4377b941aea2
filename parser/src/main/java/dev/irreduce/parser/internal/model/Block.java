package dev.irreduce.parser.internal.model;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.syntax.Range;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run of ops, with the arguments that its label or its op's header declares. */
public final class Block {
  final Region region;
  final int index;
  final int from;
  final int labelToken;
  int to;
  List<Value> arguments = List.of();
  List<Op> ops = List.of();
  List<Successor> predecessors = List.of();

  Block(Region region, int index, int from, int labelToken) {
    this.region = region;
    this.index = index;
    this.from = from;
    this.labelToken = labelToken;
  }

  public Region region() {
    return region;
  }

  /** The position in the region. */
  public int index() {
    return index;
  }

  /** The label with its caret, if the block has one. */
  public Optional<String> label() {
    return labelToken < 0 ? Optional.empty() : Optional.of(region.tokens.text(labelToken));
  }

  public List<Value> arguments() {
    return arguments;
  }

  public List<Op> ops() {
    return ops;
  }

  /** The edges that lead here. */
  public List<Successor> predecessors() {
    return predecessors;
  }

  /**
   * The op that ends the block, or null if that is implicit. For an op that the facts do not know,
   * this is a guess from its place and its form.
   */
  public @Nullable Op terminator() {
    if (ops.isEmpty()) {
      return null;
    }
    Op last = ops.get(ops.size() - 1);
    if (last.seems(Trait.TERMINATOR) || !last.successors.isEmpty()) {
      return last;
    }
    boolean plain = last.results.isEmpty() && last.regions.isEmpty() && last.symbol == null;
    Op owner = region.owner;
    return plain
            && !last.facts.isKnown()
            && !last.seems(Trait.ORDINARY)
            && owner != null
            && !owner.has(Trait.MODULE)
        ? last
        : null;
  }

  /** All tokens, the label included. */
  public Range range() {
    return new Range(from, to);
  }

  /** The token of the label, or -1. */
  public int labelToken() {
    return labelToken;
  }
}
