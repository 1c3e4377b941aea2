package dev.irreduce.parser.internal.model;

import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The blocks between a pair of braces, or the top level of a chunk of the file. */
public final class Region {
  final Tokens tokens;
  final @Nullable Op owner;
  final int open;
  final int close;
  List<Block> blocks = List.of();

  Region(Tokens tokens, @Nullable Op owner, int open, int close) {
    this.tokens = tokens;
    this.owner = owner;
    this.open = open;
    this.close = close;
  }

  /** The op that holds this region, or null at the top of the file. */
  public @Nullable Op owner() {
    return owner;
  }

  /** The blocks. There is always one, which is empty for empty braces. */
  public List<Block> blocks() {
    return blocks;
  }

  public Block entry() {
    return blocks.get(0);
  }

  /** The tokens between the braces. */
  public Range range() {
    return new Range(open + 1, close);
  }
}
