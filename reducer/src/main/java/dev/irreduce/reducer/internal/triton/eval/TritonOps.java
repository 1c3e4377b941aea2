package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.parser.Type;
import dev.irreduce.reducer.internal.eval.Action;
import dev.irreduce.reducer.internal.eval.Bounds;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.FloatFormat;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Kernel;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Operand;
import dev.irreduce.reducer.internal.eval.Shapes;
import dev.irreduce.reducer.internal.semantics.CastOps;
import dev.irreduce.reducer.internal.semantics.ControlOps;
import dev.irreduce.reducer.internal.semantics.MathOps;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** The meanings of Triton's ops. This class has those for calls, the grid and single elements. */
public final class TritonOps {
  /** A value that holds nothing, such as the token of an asynchronous copy. */
  static final Datum TOKEN = new Datum() {};

  private static final List<String> AXES = List.of("x", "y", "z");

  private TritonOps() {}

  /** A copy of the table, with Triton's ops added. */
  public static OpTable over(OpTable base) {
    OpTable table = base.copy();
    table.define(
        "tt.return tt.reduce.return tt.scan.return tt.map_elementwise.return", Action::yielding);
    table.define("tt.call", ControlOps::call);
    table.define("tt.get_program_id tt.get_num_programs", TritonOps::grid);
    table.define("tt.assert", TritonOps::check);
    table.define("tt.print", op -> Action.effect(frame -> {}));
    table.define(
        "gpu.barrier ttg.barrier",
        op -> {
          Device device = Device.of(op);
          return Action.effect(frame -> device.barrier());
        });
    table.define("ub.poison", TritonOps::poison);
    table.define("arith.andi arith.muli", op -> absorbing(op, 0));
    table.define("arith.ori", op -> absorbing(op, -1));
    table.elementwise("tt.bitcast", TritonOps::bitcast);
    table.elementwise("tt.fp_to_fp", TritonOps::convert);
    table.elementwise("tt.clampf", TritonOps::clamp);
    table.elementwise("tt.precise_sqrt", op -> op.kernel("math.sqrt"));
    table.elementwise("tt.precise_divf", op -> op.kernel("arith.divf"));
    table.elementwise("tt.mulhiui", op -> multiplyHigh(true));
    table.elementwise("tt.extern_elementwise", Libdevice::function);
    GpuShortcuts.allowIn(table);
    TileOps.addTo(table);
    GlobalMemoryOps.addTo(table);
    DotOps.addTo(table);
    FoldOps.addTo(table);
    SharedMemoryOps.addTo(table);
    return table;
  }

  /** A boolean attribute, which is false if the op does not have it. */
  static boolean flag(OpReader op, String name) {
    return op.attribute(name).filter(value -> OpReader.whole(value) != 0).isPresent();
  }

  /** Whether the op is in TTGIR. Passes make ops there that the front end would not. */
  static boolean hasLayout(OpReader op) {
    return op.resultType() instanceof Type.Shaped shaped && shaped.layout().isPresent();
  }

  private static Action grid(OpReader op) {
    Device device = Device.of(op);
    int axis = AXES.indexOf(op.choice("axis", AXES));
    ElementType type = ElementType.integer(Integer.SIZE);
    return op.model().name().equals("tt.get_num_programs")
        ? Action.constant(Numbers.of(type, device.launch.grid().get(axis)))
        : Action.value(frame -> Numbers.of(type, device.launch.programId(device.program, axis)));
  }

  private static Action check(OpReader op) {
    Operand operand = op.next();
    return Action.effect(
        frame -> {
          Numbers condition = frame.numbers(operand);
          for (int at = 0; at < condition.size(); at++) {
            Halt.defined(
                frame.machine().decide(condition, at) != 0, "has a condition that is false");
          }
        });
  }

  private static Action poison(OpReader op) {
    Type type = op.resultType();
    return Action.constant(
        type instanceof Type.DialectType && !Pointers.isPointer(type)
            ? TOKEN
            : Numbers.poison(Pointers.element(type), Shapes.of(type), op.poison("gives poison")));
  }

  /**
   * An op whose result is known if either operand is the given number. Kernels rely on that in
   * {@code mask & (load(p, mask) > 0)} and {@code mask * load(p, mask)}, where a lane that is
   * masked off holds some unknown value.
   */
  private static Action absorbing(OpReader op, long absorber) {
    Kernel kernel = op.kernel(op.model().name());
    List<Operand> operands = op.next(2);
    return Action.value(
        frame -> {
          Numbers[] in = frame.numbers(operands);
          Numbers result = kernel.apply(in);
          for (int at = 0; !result.isExact() && at < result.size(); at++) {
            for (Numbers operand : in) {
              if (operand.bound(at) == 0 && operand.integer(at) == absorber) {
                result.set(at, operand, at);
              }
            }
          }
          return result;
        });
  }

  private static Kernel bitcast(OpReader op) {
    ElementType type = Pointers.element(op.resultType());
    return in -> in[0].type().equals(type) ? in[0] : CastOps.bitcast(in[0], type);
  }

  /** A conversion to fp8 saturates: what is too large becomes the largest finite value. */
  private static Kernel convert(OpReader op) {
    ElementType type = op.resultElement();
    boolean toZero =
        op.attribute("rounding").isPresent()
            && op.choice("rounding", List.of("rtz", "rtne")).equals("rtz");
    DoubleUnaryOperator toWhole = toZero ? MathOps::truncate : Math::rint;
    if (type.width() > Byte.SIZE) {
      return CastOps.round(type, toWhole);
    }
    FloatFormat format = type.floats();
    DoubleUnaryOperator rounding =
        x -> format.round(Math.max(-format.largest(), Math.min(x, format.largest())), toWhole);
    return in ->
        Kernel.map(
            type,
            in,
            (result, at) ->
                result.setReal(
                    at,
                    rounding.applyAsDouble(in[0].real(at)),
                    Bounds.jump(rounding, in[0].real(at), in[0].bound(at))));
  }

  private static Kernel clamp(OpReader op) {
    String rule = op.attribute("propagateNan").map(OpReader::word).orElse("none");
    String suffix = rule.equals("none") || rule.equals("0") ? "numf" : "imumf";
    Kernel max = op.kernel("arith.max" + suffix);
    Kernel min = op.kernel("arith.min" + suffix);
    return in -> {
      Numbers result = min.apply(max.apply(in[0], in[1]), in[2]);
      for (int at = 0; at < result.size(); at++) {
        // Triton does not say what these give, and one of its lowerings keeps the sign of a NaN.
        if (in[1].real(at) > in[2].real(at)
            || (Double.isNaN(in[0].real(at)) && suffix.equals("numf"))) {
          result.setBound(at, Bounds.worse(result.bound(at), Bounds.OPEN));
        }
      }
      return result;
    };
  }

  /** The high half of a product. */
  static Kernel multiplyHigh(boolean unsigned) {
    return in ->
        Kernel.map(
            in[0].type(),
            in,
            (result, at) ->
                result.setBig(
                    at,
                    in[0]
                        .big(at, unsigned)
                        .multiply(in[1].big(at, unsigned))
                        .shiftRight(result.type().width())));
  }
}
