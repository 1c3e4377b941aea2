package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.parser.Type;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Halt;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Data for the arguments that edits add to a kernel. It depends only on an argument's type and on
 * how many of that type come before it, so that a candidate always gets the same answer.
 */
final class MadeUpData {
  private static final int ELEMENTS = 1 << 16;

  /** It suits a size, a stride and the usual hint of divisibility by 16. */
  private static final String INTEGER = "16";

  private final Set<String> taken = new HashSet<>();

  MadeUpData(KernelLaunch launch) {
    launch.arguments().forEach(argument -> taken.add(argument.name()));
  }

  /** Makes an argument. If it is a pointer, its storage is added to the map. */
  KernelLaunch.Argument argument(Type type, Map<String, byte[]> storages) {
    Type scalar = Pointers.isPointer(type) ? Pointers.target(type) : type;
    String stem = "made-up-" + scalar.text().replaceAll("\\W", "") + "-";
    int number = 0;
    while (!taken.add(stem + number)) {
      number++;
    }
    String name = stem + number;
    if (!Pointers.isPointer(type)) {
      boolean flag = type.equals(ElementType.BOOL.type());
      return KernelLaunch.Argument.scalar(
          name, type instanceof Type.FloatType ? "1.5" : flag ? "1" : INTEGER);
    }
    storages.put(name + ".bin", contents(scalar, new Random(name.hashCode())));
    return KernelLaunch.Argument.pointer(name, name + ".bin", 0);
  }

  /** Small whole numbers, as their sums and products are exact, and integers are valid indices. */
  private static byte[] contents(Type scalar, Random random) {
    ElementType type;
    try {
      type = ElementType.of(scalar);
    } catch (Halt unknownType) {
      return new byte[ELEMENTS];
    }
    int size = Pointers.size(type);
    byte[] bytes = new byte[ELEMENTS * size];
    for (int at = 0; at < bytes.length; at += size) {
      long bits = type.isFloat() ? type.floats().toBits(random.nextInt(7) - 3) : random.nextInt(4);
      DeviceStorage.putBits(bytes, at, size, bits);
    }
    return bytes;
  }
}
