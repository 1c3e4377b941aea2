package dev.irreduce.reducer.internal.eval;

/** One allocation. Programs reach it through a {@link View}. */
public final class Buffer {
  /** Where it lives, which decides how it may be written and freed. */
  public enum Storage {
    HEAP,
    STACK,
    GLOBAL,
    CONSTANT
  }

  final Numbers cells;
  final Storage storage;
  boolean freed;

  Buffer(Numbers cells, Storage storage) {
    this.cells = cells;
    this.storage = storage;
  }

  /** The cells, for reading. */
  public Numbers cells() {
    Halt.defined(!freed, "uses memory that has been freed");
    return cells;
  }

  Numbers writable() {
    Halt.defined(storage != Storage.CONSTANT, "writes to a constant");
    return cells();
  }
}
