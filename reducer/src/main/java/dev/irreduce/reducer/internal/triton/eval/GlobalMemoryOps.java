package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.reducer.internal.eval.Action;
import dev.irreduce.reducer.internal.eval.Bounds;
import dev.irreduce.reducer.internal.eval.CallFrame;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Kernel;
import dev.irreduce.reducer.internal.eval.Machine;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Operand;
import dev.irreduce.reducer.internal.eval.Shapes;
import dev.irreduce.reducer.internal.semantics.CastOps;
import dev.irreduce.reducer.internal.semantics.FloatOps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Pointers, loads, stores and atomics, also through block pointers and tensor descriptors. */
final class GlobalMemoryOps {
  /** In the order of their numbers, which start at 1. */
  private static final List<String> ATOMICS =
      List.of("", "and", "or", "xor", "add", "fadd", "max", "min", "umax", "umin", "exch");

  private static final List<String> DESCRIPTOR_REDUCTIONS =
      List.of("", "add", "min", "max", "inc", "dec", "and", "or", "xor");
  private static final List<String> PADDINGS = List.of("", "zero", "nan");

  /** The value of {@code !tt.ptr<tensor<...>>}: one tile of a tensor. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record BlockPointer(TiledTensor tensor, long[] offsets, Type tileType) implements Datum {
    TiledTensor.Tile tile(long[] checked) {
      return tensor.tile(
          offsets,
          Shapes.of(tileType),
          ElementType.of(tileType),
          d -> Arrays.stream(checked).anyMatch(each -> each == d));
    }
  }

  private final Op op;
  private final Device device;
  private final Machine machine;
  private final double masked;

  /** The accesses of one op. */
  GlobalMemoryOps(OpReader reader) {
    op = reader.model();
    device = Device.of(reader);
    machine = reader.machine();
    masked = reader.poison("has a lane that is masked off, and no value for it");
  }

  static void addTo(OpTable table) {
    table.elementwise("tt.addptr", op -> GlobalMemoryOps::addToPointers);
    table.elementwise("tt.ptr_to_int", op -> CastOps.convert(op, op.resultElement(), true));
    table.elementwise("tt.int_to_ptr", GlobalMemoryOps::toPointers);
    table.define("tt.load", GlobalMemoryOps::load);
    table.define("tt.store", GlobalMemoryOps::store);
    table.define("tt.atomic_rmw", GlobalMemoryOps::readModifyWrite);
    table.define("tt.atomic_cas", GlobalMemoryOps::compareAndSwap);
    table.define("tt.make_tensor_ptr", GlobalMemoryOps::makeBlockPointer);
    table.define("tt.advance", GlobalMemoryOps::advance);
    table.define("tt.make_tensor_descriptor", GlobalMemoryOps::makeDescriptor);
    table.define("tt.descriptor_load", GlobalMemoryOps::descriptorLoad);
    table.define("tt.descriptor_store tt.descriptor_reduce", GlobalMemoryOps::descriptorWrite);
  }

  private static Numbers addToPointers(Numbers... in) {
    long size = Pointers.size(Pointers.pointee(in[0]));
    return Kernel.map(
        in[0].type(),
        in,
        (result, at) -> result.setInteger(at, in[0].integer(at) + in[1].integer(at) * size));
  }

  private static Kernel toPointers(OpReader op) {
    Device device = Device.of(op);
    ElementType type = Pointers.element(op.resultType());
    return in ->
        Kernel.map(
            type,
            in,
            (result, at) -> {
              long address = in[0].integer(at);
              // Small numbers are null pointers and offsets. Others are addresses on the real GPU.
              Halt.supported(
                  device.isAddress(address) || address == (int) address,
                  "a launch does not record what lies at an address that the kernel is given as"
                      + " data");
              result.setInteger(at, address);
            });
  }

  /** Whether a lane may be on. One that rounding leaves open counts as it was computed. */
  private boolean isOn(@Nullable Numbers mask, int lane) {
    if (mask == null) {
      return true;
    }
    machine.use(mask, lane);
    return mask.isTrue(lane);
  }

  private static boolean isCertain(@Nullable Numbers mask, int lane) {
    return mask == null || mask.bound(lane) == 0;
  }

  /** Loads a tensor. Lanes that are masked off come from {@code other}, or else are poison. */
  Numbers read(
      ElementType type,
      Numbers addresses,
      @Nullable Numbers mask,
      @Nullable Numbers other,
      boolean isVolatile) {
    Access access = device.access(op, type, isVolatile);
    Numbers result = new Numbers(type, addresses.shape());
    for (int lane = 0; lane < result.size(); lane++) {
      if (isOn(mask, lane)) {
        device.load(access, addresses, lane, result);
      } else if (other == null) {
        result.setBound(lane, masked);
      } else {
        result.set(lane, other, other.size() == 1 ? 0 : lane);
      }
      if (!isCertain(mask, lane)) {
        result.setBound(lane, Bounds.OPEN);
      }
    }
    return result;
  }

  private void write(Numbers addresses, Numbers values, @Nullable Numbers mask) {
    Halt.supported(addresses.size() == values.size(), "the shapes do not fit");
    Access access = device.access(op, values.type(), false);
    machine.charge(values.size() / Machine.ELEMENTS_PER_STEP);
    for (int lane = 0; lane < values.size(); lane++) {
      if (isOn(mask, lane) || !isCertain(mask, lane)) {
        device.store(access, addresses, lane, values, isCertain(mask, lane));
      }
    }
  }

  /**
   * Changes each element in one step, and returns the old elements.
   *
   * @param change takes the old element, and that lane of each operand
   */
  private Numbers update(
      Numbers addresses, @Nullable Numbers mask, Kernel change, Numbers... operands) {
    ElementType type = operands[0].type();
    Access access = device.access(op, type, true);
    Numbers old = Numbers.poison(type, addresses.shape(), masked);
    Numbers updated = new Numbers(type, addresses.shape());
    machine.charge(old.size());
    for (int k = 0; k < old.size(); k++) {
      int lane = device.backwards ? old.size() - 1 - k : k;
      if (isOn(mask, lane) || !isCertain(mask, lane)) {
        device.load(access, addresses, lane, old);
        Numbers[] scalars = new Numbers[1 + operands.length];
        Arrays.setAll(scalars, n -> (n == 0 ? old : operands[n - 1]).at(lane));
        updated.set(lane, change.apply(scalars), 0);
        device.store(access, addresses, lane, updated, isCertain(mask, lane));
      }
    }
    return old;
  }

  static @Nullable Numbers optional(CallFrame frame, List<Operand> operands, int position) {
    return position < operands.size() ? frame.numbers(operands.get(position)) : null;
  }

  private static long[] checkedDimensions(OpReader op) {
    return op.attribute("boundaryCheck").map(OpReader::wholes).orElse(new long[0]);
  }

  private static String padding(OpReader op) {
    return op.attribute("padding").isPresent() ? op.choice("padding", PADDINGS) : "";
  }

  private static Numbers padding(ElementType type, boolean nan) {
    Numbers scalar = Numbers.of(type, 0);
    if (nan) {
      scalar.setReal(0, Double.NaN, 0);
    }
    return scalar;
  }

  private static Action load(OpReader op) {
    GlobalMemoryOps memory = new GlobalMemoryOps(op);
    List<Operand> in = op.rest();
    long[] checked = checkedDimensions(op);
    String padding = padding(op);
    boolean isVolatile = TritonOps.flag(op, "isVolatile");
    return Action.value(
        frame -> {
          if (frame.get(in.get(0)) instanceof BlockPointer block) {
            ElementType type = ElementType.of(block.tileType);
            TiledTensor.Tile tile = block.tile(checked);
            Numbers other = padding.isEmpty() ? null : padding(type, padding.equals("nan"));
            return memory.read(type, tile.addresses(), tile.mask(), other, isVolatile);
          }
          Numbers pointers = frame.numbers(in.get(0));
          return memory.read(
              Pointers.pointee(pointers),
              pointers,
              optional(frame, in, 1),
              optional(frame, in, 2),
              isVolatile);
        });
  }

  private static Action store(OpReader op) {
    GlobalMemoryOps memory = new GlobalMemoryOps(op);
    List<Operand> in = op.rest();
    long[] checked = checkedDimensions(op);
    return Action.effect(
        frame -> {
          Numbers values = frame.numbers(in.get(1));
          if (frame.get(in.get(0)) instanceof BlockPointer block) {
            TiledTensor.Tile tile = block.tile(checked);
            memory.write(tile.addresses(), values, tile.mask());
          } else {
            memory.write(frame.numbers(in.get(0)), values, optional(frame, in, 2));
          }
        });
  }

  /** The change that an atomic makes. Its operands are the old element and the given one. */
  private static Kernel change(OpReader op, String kind) {
    if (kind.equals("exch")) {
      return in -> in[1];
    }
    Kernel integers =
        op.kernel(
            switch (kind) {
              case "max", "min" -> "arith." + kind + "si";
              case "umax", "umin" -> "arith." + kind.substring(1) + "ui";
              case "fadd" -> "arith.addi";
              default -> "arith." + kind + "i";
            });
    Kernel floats =
        kind.matches("max|min") ? op.kernel("arith." + kind + "numf") : FloatOps.add(1, true);
    return in -> (in[0].type().isFloat() ? floats : integers).apply(in);
  }

  private static Action readModifyWrite(OpReader op) {
    GlobalMemoryOps memory = new GlobalMemoryOps(op);
    Kernel change = change(op, op.choice("atomic_rmw_op", ATOMICS));
    List<Operand> in = op.rest();
    return Action.value(
        frame ->
            memory.update(
                frame.numbers(in.get(0)),
                optional(frame, in, 2),
                change,
                frame.numbers(in.get(1))));
  }

  private static Action compareAndSwap(OpReader op) {
    GlobalMemoryOps memory = new GlobalMemoryOps(op);
    Operand pointers = op.next();
    List<Operand> values = op.next(2);
    Kernel swap =
        in -> {
          Numbers result = in[in[0].integer(0) == in[1].integer(0) ? 2 : 0].copy();
          if (in[0].bound(0) != 0 || in[1].bound(0) != 0) {
            result.setBound(0, Bounds.OPEN);
          }
          return result;
        };
    return Action.value(
        frame -> memory.update(frame.numbers(pointers), null, swap, frame.numbers(values)));
  }

  /** Reads a base, a shape and strides, which are the op's next operands. */
  private static Function<CallFrame, TiledTensor> tensor(OpReader op, int rank) {
    Operand base = op.next();
    List<Operand> shape = op.next(rank);
    List<Operand> strides = op.next(rank);
    boolean nan = padding(op).equals("nan");
    return frame ->
        new TiledTensor(frame.index(base), frame.indices(shape), frame.indices(strides), nan);
  }

  /** The tensor type inside the op's last pointer or descriptor type. */
  private static Type tileType(OpReader op) {
    return op.syntax().types().stream()
        .filter(Type.Shaped.class::isInstance)
        .reduce((a, b) -> b)
        .orElseThrow();
  }

  private static Action makeBlockPointer(OpReader op) {
    Function<CallFrame, TiledTensor> tensor = tensor(op, op.remaining() / 3);
    List<Operand> offsets = op.rest();
    Type tileType = tileType(op);
    return Action.value(
        frame -> new BlockPointer(tensor.apply(frame), frame.indices(offsets), tileType));
  }

  private static Action advance(OpReader op) {
    Operand pointer = op.next();
    List<Operand> steps = op.rest();
    return Action.value(
        frame -> {
          BlockPointer block = frame.get(pointer, BlockPointer.class);
          long[] offsets = frame.indices(steps);
          Arrays.setAll(offsets, d -> offsets[d] + block.offsets[d]);
          return new BlockPointer(block.tensor, offsets, block.tileType);
        });
  }

  private static Action makeDescriptor(OpReader op) {
    return Action.value(tensor(op, op.remaining() / 2)::apply);
  }

  private static Action descriptorLoad(OpReader op) {
    GlobalMemoryOps memory = new GlobalMemoryOps(op);
    Operand descriptor = op.next();
    List<Operand> offsets = op.rest();
    ElementType type = op.resultElement();
    int[] shape = Shapes.of(op.resultType());
    return Action.value(
        frame -> {
          TiledTensor tensor = frame.get(descriptor, TiledTensor.class);
          TiledTensor.Tile tile = tensor.describedTile(frame.indices(offsets), shape, type);
          return memory.read(
              type, tile.addresses(), tile.mask(), padding(type, tensor.padsWithNan()), false);
        });
  }

  private static Action descriptorWrite(OpReader op) {
    GlobalMemoryOps memory = new GlobalMemoryOps(op);
    Operand descriptor = op.next();
    // The values stand before the offsets in generic syntax, and after them in custom syntax.
    List<Operand> offsets = new ArrayList<>(op.rest());
    Operand source = offsets.remove(op.model().isGeneric() ? 0 : offsets.size() - 1);
    String kind =
        op.model().name().endsWith("reduce") ? op.choice("kind", DESCRIPTOR_REDUCTIONS) : "";
    boolean unsigned =
        kind.matches("max|min")
            && op.syntax().types().stream().anyMatch(type -> type.text().startsWith("ui"));
    Kernel change = kind.isEmpty() ? null : change(op, (unsigned ? "u" : "") + kind);
    return Action.effect(
        frame -> {
          Numbers values = frame.numbers(source);
          TiledTensor.Tile tile =
              frame
                  .get(descriptor, TiledTensor.class)
                  .describedTile(frame.indices(offsets), values.shape(), values.type());
          if (change == null) {
            memory.write(tile.addresses(), values, tile.mask());
          } else {
            memory.update(tile.addresses(), tile.mask(), change, values);
          }
        });
  }
}
