package dev.irreduce.parser.internal.model;

/** One place where an op reads a value. */
public final class Use {
  private final Op op;
  private final int token;
  private final int index;
  private final Value value;

  Use(Op op, int token, int index, Value value) {
    this.op = op;
    this.token = token;
    this.index = index;
    this.value = value;
  }

  public Op op() {
    return op;
  }

  public Value value() {
    return value;
  }

  /** The position in {@link Op#uses}. */
  public int index() {
    return index;
  }

  public int token() {
    return token;
  }
}
