package dev.irreduce.reducer.internal.eval;

import dev.irreduce.parser.internal.model.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The values of one call of a function. */
public final class CallFrame {
  private final Machine machine;
  private final @Nullable Datum[] slots;
  private final List<Buffer> stack = new ArrayList<>();

  /** The block that a branch has chosen, or -1. */
  int nextBlock = -1;

  CallFrame(Machine machine, int size) {
    this.machine = machine;
    slots = new Datum[size];
    machine.hold((long) size * Long.BYTES);
  }

  public Machine machine() {
    return machine;
  }

  public Datum get(Operand operand) {
    Datum value = operand.constant() == null ? slots[operand.slot()] : operand.constant();
    if (value == null) {
      throw Halt.unsupported("an operand is used before it is defined");
    }
    return value;
  }

  /** An operand that must be of the given kind. */
  public <T extends Datum> T get(Operand operand, Class<T> kind) {
    Datum value = get(operand);
    Halt.supported(kind.isInstance(value), "an operand has the wrong kind of type");
    return kind.cast(value);
  }

  public Datum[] all(List<Operand> operands) {
    Datum[] values = new Datum[operands.size()];
    Arrays.setAll(values, k -> get(operands.get(k)));
    return values;
  }

  public Numbers numbers(Operand operand) {
    return get(operand, Numbers.class);
  }

  public Numbers[] numbers(List<Operand> operands) {
    Numbers[] values = new Numbers[operands.size()];
    Arrays.setAll(values, k -> numbers(operands.get(k)));
    return values;
  }

  /** A scalar integer that decides a branch, an address or a size. See {@link Machine#decide}. */
  public long index(Operand operand) {
    return machine.decide(numbers(operand), 0);
  }

  public long[] indices(List<Operand> operands) {
    long[] values = new long[operands.size()];
    Arrays.setAll(values, k -> index(operands.get(k)));
    return values;
  }

  /** A memref, or a view for reading a tensor, vector or scalar. */
  public View view(Operand operand) {
    return get(operand) instanceof View memref ? memref : View.of(numbers(operand));
  }

  /**
   * Writes to a memref, or to a copy of a tensor or vector.
   *
   * @return the op's results: the copy, or nothing for a memref
   */
  public Datum[] update(Operand destination, Consumer<View> write) {
    if (get(destination) instanceof View memref) {
      write.accept(memref);
      return new Datum[0];
    }
    Numbers copy = numbers(destination).copy();
    write.accept(View.of(copy));
    return new Datum[] {copy};
  }

  /** Makes a terminator go on to another block of its region. */
  public void jump(Block target) {
    nextBlock = target.index();
  }

  /** Makes a buffer of these cells. One on the stack is freed when the function returns. */
  public Buffer allocate(Numbers cells, Buffer.Storage storage) {
    machine.hold(cells.bytes());
    machine.charge(cells.size());
    Buffer buffer = new Buffer(cells, storage);
    if (storage == Buffer.Storage.STACK) {
      stack.add(buffer);
    }
    return buffer;
  }

  /** Frees a buffer on the heap. */
  public void free(Buffer buffer) {
    Halt.defined(buffer.storage == Buffer.Storage.HEAP, "frees memory that is not on the heap");
    Halt.defined(!buffer.freed, "frees memory that has been freed");
    release(buffer);
  }

  /** Runs a region, and then frees what it has put on the stack. */
  public Datum[] scoped(Body body, Datum... arguments) {
    int mark = stack.size();
    Datum[] results = body.run(this, arguments);
    while (stack.size() > mark) {
      release(stack.remove(stack.size() - 1));
    }
    return results;
  }

  private void release(Buffer buffer) {
    buffer.freed = true;
    machine.hold(-buffer.cells.bytes());
  }

  void set(int slot, @Nullable Datum value) {
    Datum old = slots[slot];
    machine.hold((value == null ? 0 : value.bytes()) - (old == null ? 0 : old.bytes()));
    slots[slot] = value;
  }

  /** Gives the memory of the values back. */
  void close() {
    for (int slot = 0; slot < slots.length; slot++) {
      set(slot, null);
    }
    machine.hold((long) -slots.length * Long.BYTES);
  }
}
