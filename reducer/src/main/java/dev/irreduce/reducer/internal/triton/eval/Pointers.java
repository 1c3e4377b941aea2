package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.parser.Type;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Numbers;

/**
 * A pointer is a 64-bit address whose element type is {@code !tt.ptr<T>}, so the engine's own ops
 * can select and carry tensors of them. The high bits of an address are the number of a storage,
 * and the low bits are an offset in bytes.
 */
final class Pointers {
  private static final int OFFSET_BITS = 44;

  /** The high bits of the first storage. Ordinary data is unlikely to look like such an address. */
  private static final long FIRST = 0x5a7c0;

  private Pointers() {}

  static boolean isPointer(Type type) {
    return type instanceof Type.DialectType named
        && named.name().equals("!tt.ptr")
        && !named.parameters().isEmpty()
        && named.parameters().get(0) instanceof Type;
  }

  /** The type that a pointer type points to. */
  static Type target(Type pointer) {
    Halt.supported(isPointer(pointer), "it needs pointers");
    return (Type) ((Type.DialectType) pointer).parameters().get(0);
  }

  /** As {@link ElementType#of}, for pointers too. */
  static ElementType element(Type type) {
    Type scalar = type instanceof Type.Shaped shaped ? shaped.element() : type;
    return isPointer(scalar) ? new ElementType(scalar, Long.SIZE, null) : ElementType.of(scalar);
  }

  static ElementType pointee(Numbers pointers) {
    return element(target(pointers.type().type()));
  }

  /** The bytes that an element takes in memory. */
  static int size(ElementType type) {
    return Math.max(type.width() / Byte.SIZE, 1);
  }

  static long address(int storage, long offset) {
    return ((FIRST + storage) << OFFSET_BITS) + offset;
  }

  /** The number of the storage that is nearest to an address. There may be no such storage. */
  static int storage(long address) {
    return (int) (((address + (1L << (OFFSET_BITS - 1))) >> OFFSET_BITS) - FIRST);
  }
}
