package dev.irreduce.parser.internal.model;

import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An SSA value: a result of an op, or an argument. */
public final class Value {
  final Tokens tokens;
  final int token;
  final @Nullable Op op;
  final boolean result;

  /** The position within {@code %name:size}. */
  final int member;

  final int groupSize;
  int id;
  int index;
  @Nullable Block block;
  List<Use> uses = List.of();

  Value(Tokens tokens, int token, @Nullable Op op, boolean result, int member, int groupSize) {
    this.tokens = tokens;
    this.token = token;
    this.op = op;
    this.result = result;
    this.member = member;
    this.groupSize = groupSize;
  }

  /** The position in {@link Program#values}. */
  public int id() {
    return id;
  }

  /** How a use spells this value, such as {@code %sum} or {@code %pair#1}. */
  public String name() {
    return groupSize == 1 ? groupName() : groupName() + "#" + member;
  }

  /** The name without a result number. */
  public String groupName() {
    return tokens.text(token);
  }

  /** The op that has this value as a result, or null for an argument. */
  public @Nullable Op producer() {
    return result ? op : null;
  }

  /** The op whose result, header or region defines this value; null for a top-level label's. */
  public @Nullable Op owner() {
    return op;
  }

  /** The block that defines this value, or null for an argument of a function without a body. */
  public @Nullable Block block() {
    return block;
  }

  /** The position among the op's results or the block's arguments. */
  public int index() {
    return index;
  }

  public List<Use> uses() {
    return uses;
  }

  /** The token that defines the value. Members of a result group share one. */
  public int token() {
    return token;
  }

  @Override
  public String toString() {
    return name();
  }
}
