package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.eval.Action;
import dev.irreduce.reducer.internal.eval.Body;
import dev.irreduce.reducer.internal.eval.Buffer;
import dev.irreduce.reducer.internal.eval.CallFrame;
import dev.irreduce.reducer.internal.eval.ConstantData;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Kernel;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Operand;
import dev.irreduce.reducer.internal.eval.Shapes;
import dev.irreduce.reducer.internal.eval.View;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The {@code memref} dialect, and the ops of {@code tensor} that do the same to a tensor. */
final class MemRefOps {
  private MemRefOps() {}

  static void addTo(OpTable table) {
    table.define("memref.alloc", op -> allocate(op, Buffer.Storage.HEAP));
    table.define("memref.alloca", op -> allocate(op, Buffer.Storage.STACK));
    table.define("memref.get_global", MemRefOps::global);
    table.define(
        "memref.dealloc",
        op -> {
          Operand memref = op.next();
          return Action.effect(frame -> frame.free(frame.get(memref, View.class).buffer()));
        });
    table.define(
        "memref.alloca_scope",
        op -> {
          Body body = op.body(0);
          return frame -> frame.scoped(body);
        });
    table.define("memref.alloca_scope.return memref.atomic_yield", Action::yielding);
    table.define("memref.load tensor.extract", op -> load(op.next(), indices(op)));
    table.define("memref.store tensor.insert", op -> store(op.next(), op.next(), indices(op)));
    table.define("memref.atomic_rmw", MemRefOps::atomic);
    table.define(
        "memref.generic_atomic_rmw",
        op -> {
          Body body = op.body(0);
          return modify(op, (frame, old) -> (Numbers) body.run(frame, old)[0]);
        });
    table.define("memref.copy", MemRefOps::copy);
    table.define("memref.prefetch", op -> Action.effect(frame -> {}));
    table.define(
        "memref.assume_alignment memref.memory_space_cast memref.cast tensor.cast",
        MemRefOps::cast);
    table.define("memref.dim tensor.dim", MemRefOps::dim);
    table.define(
        "memref.rank tensor.rank",
        op -> {
          Operand source = op.next();
          return Action.value(frame -> Numbers.index(frame.view(source).shape().length));
        });
    table.define("memref.subview tensor.extract_slice", op -> derive(op.next(), subview(op)));
    table.define(
        "memref.collapse_shape tensor.collapse_shape", op -> derive(op.next(), collapse(op)));
    table.define("memref.expand_shape tensor.expand_shape", op -> derive(op.next(), expand(op)));
    table.define("memref.reshape tensor.reshape", op -> derive(op.next(), reshape(op)));
    table.define("memref.reinterpret_cast", op -> derive(op.next(), reinterpret(op)));
    table.define("memref.transpose", op -> derive(op.next(), transpose(op)));
    table.define("memref.extract_strided_metadata", MemRefOps::metadata);
  }

  /** The remaining operands, as an index. */
  static Function<CallFrame, long[]> indices(OpReader op) {
    List<Operand> operands = op.rest();
    return frame -> frame.indices(operands);
  }

  /** Uninitialised elements of the op's result type. The operands give the dynamic sizes. */
  static Function<CallFrame, Numbers> uninitialised(OpReader op) {
    Type type = op.resultType();
    ElementType element = ElementType.of(type);
    List<Operand> sizes = op.rest();
    double poison = op.uninitialised();
    return frame -> Numbers.poison(element, Shapes.of(type, frame.indices(sizes)), poison);
  }

  /** Every allocation is row-major. A layout in its type shows only in the strides. */
  private static View place(CallFrame frame, Numbers cells, Buffer.Storage storage) {
    return new View(
        frame.allocate(cells, storage), 0, cells.shape(), Shapes.strides(cells.shape()));
  }

  private static Action allocate(OpReader op, Buffer.Storage storage) {
    Function<CallFrame, Numbers> cells = uninitialised(op);
    return Action.value(frame -> place(frame, cells.apply(frame), storage));
  }

  private static Action global(OpReader op) {
    OpReader global = op.reader(op.symbol());
    Buffer.Storage storage =
        global.mentions("constant") ? Buffer.Storage.CONSTANT : Buffer.Storage.GLOBAL;
    return Action.value(
        frame ->
            frame
                .machine()
                .state(
                    global.model(),
                    View.class,
                    () -> place(frame, initialValue(global, op.resultType()), storage)));
  }

  private static Numbers initialValue(OpReader global, Type type) {
    int equals = global.syntax().after("=");
    Attribute value =
        equals >= 0
            ? global.syntax().attribute(global.syntax().term(equals))
            : global
                .attribute("initial_value")
                .orElseThrow(() -> Halt.unsupported("the global is only declared"));
    return value instanceof Attribute.Unit || value instanceof Attribute.Keyword
        ? Numbers.poison(ElementType.of(type), Shapes.of(type), global.uninitialised())
        : ConstantData.of(value, type, global.machine().program());
  }

  static Action load(Operand source, Function<CallFrame, long[]> index) {
    return Action.value(
        frame -> frame.machine().initialised(frame.view(source).get(index.apply(frame))));
  }

  static Action store(Operand value, Operand destination, Function<CallFrame, long[]> index) {
    return frame ->
        frame.update(destination, view -> view.set(index.apply(frame), frame.numbers(value), 0));
  }

  private static Action atomic(OpReader op) {
    Kernel combiner = Combiners.of(op, op.choice("kind", Combiners.ATOMIC_KINDS));
    Operand value = op.next();
    return modify(op, (frame, old) -> combiner.apply(old, frame.numbers(value)));
  }

  /** Replaces one element, and gives the old value. */
  private static Action modify(OpReader op, BiFunction<CallFrame, Numbers, Numbers> change) {
    Operand memref = op.next();
    List<Operand> operands = op.rest();
    return Action.value(
        frame -> {
          View view = frame.get(memref, View.class);
          long[] index = frame.indices(operands);
          Numbers old = view.get(index);
          view.set(index, change.apply(frame, old), 0);
          return old;
        });
  }

  private static Action copy(OpReader op) {
    Operand source = op.next();
    Operand target = op.next();
    return frame -> {
      Numbers elements = frame.view(source).read();
      Halt.defined(
          Arrays.equals(elements.shape(), frame.view(target).shape()),
          "has operands whose shapes differ");
      frame.machine().charge(elements.size());
      return frame.update(target, view -> view.write(elements));
    };
  }

  private static Action cast(OpReader op) {
    Operand source = op.next();
    long[] stated = Shapes.stated(op.resultType());
    boolean unranked = stated.length == 1 && stated[0] == Type.Dimension.UNRANKED.size();
    return Action.value(
        frame -> {
          int[] shape = frame.view(source).shape();
          boolean fits =
              shape.length == stated.length
                  && IntStream.range(0, shape.length)
                      .allMatch(d -> stated[d] < 0 || stated[d] == shape[d]);
          Halt.defined(unranked || fits, "casts to a shape that the value does not have");
          return frame.get(source);
        });
  }

  private static Action dim(OpReader op) {
    Operand source = op.next();
    Operand dimension = op.next();
    return Action.value(
        frame -> {
          int[] shape = frame.view(source).shape();
          long d = frame.index(dimension);
          Halt.defined(d >= 0 && d < shape.length, "is out of bounds: there is no such dimension");
          return Numbers.index(shape[(int) d]);
        });
  }

  /** Makes one view from another. */
  interface Window {
    View of(CallFrame frame, View source);
  }

  /** An op that gives a new view of a memref, or a copy of that part of a tensor or vector. */
  static Action derive(Operand source, Window window) {
    return Action.value(
        frame -> {
          View view = window.of(frame, frame.view(source));
          return frame.get(source) instanceof View ? view : view.read();
        });
  }

  /** Reads {@code [offsets] [sizes] [strides]}. */
  static Window slice(OpReader op) {
    List<Operand> offsets = op.mixed("static_offsets");
    List<Operand> sizes = op.mixed("static_sizes");
    List<Operand> strides = op.mixed("static_strides");
    return (frame, source) ->
        source.slice(frame.indices(offsets), frame.indices(sizes), frame.indices(strides));
  }

  /** A slice without those dimensions of size 1 that the result's type leaves out. */
  private static Window subview(OpReader op) {
    Window slice = slice(op);
    long[] stated = Shapes.stated(op.resultType());
    return (frame, source) -> {
      View part = slice.of(frame, source);
      int[] kept = new int[stated.length];
      for (int d = 0, next = 0; next < kept.length; d++) {
        boolean spare = part.shape().length - d > kept.length - next;
        if (!spare || part.shape()[d] != 1 || stated[next] == 1) {
          kept[next++] = d;
        }
      }
      return part.dimensions(kept);
    };
  }

  private static List<long[]> groups(OpReader op) {
    return OpReader.items(op.list("reassociation")).stream().map(OpReader::wholes).toList();
  }

  private static Window collapse(OpReader op) {
    List<long[]> groups = groups(op);
    return (frame, source) -> {
      long[] sizes = new long[groups.size()];
      long[] strides = new long[groups.size()];
      for (int g = 0; g < sizes.length; g++) {
        sizes[g] = 1;
        for (int k = groups.get(g).length - 1; k >= 0; k--) {
          int d = (int) groups.get(g)[k];
          strides[g] = sizes[g] == 1 ? source.strides()[d] : strides[g];
          Halt.defined(
              source.shape()[d] <= 1 || source.strides()[d] == strides[g] * sizes[g],
              "joins dimensions that are not contiguous");
          sizes[g] *= source.shape()[d];
        }
      }
      return new View(source.buffer(), source.offset(), Shapes.of(sizes), strides);
    };
  }

  private static Window expand(OpReader op) {
    List<long[]> groups = groups(op);
    List<Operand> sizes =
        op.mentions("output_shape", "static_output_shape")
            ? op.mixed("static_output_shape")
            : Arrays.stream(Shapes.of(op.resultType())).mapToObj(Operand::of).toList();
    return (frame, source) -> {
      int[] shape = Shapes.of(frame.indices(sizes));
      long[] strides = Shapes.strides(shape);
      for (int g = 0; g < groups.size(); g++) {
        long inner = 1;
        for (int k = groups.get(g).length - 1; k >= 0; k--) {
          int d = (int) groups.get(g)[k];
          strides[d] = source.strides()[g] * inner;
          inner *= shape[d];
        }
        Halt.defined(inner == source.shape()[g], "changes the number of elements");
      }
      return new View(source.buffer(), source.offset(), shape, strides);
    };
  }

  private static Window reshape(OpReader op) {
    Operand operand = op.next();
    return (frame, source) -> {
      Numbers sizes = frame.view(operand).read();
      int[] shape =
          Shapes.of(
              IntStream.range(0, sizes.size())
                  .mapToLong(d -> frame.machine().decide(sizes, d))
                  .toArray());
      Halt.defined(
          Shapes.count(shape, source.type()) == Shapes.count(source.shape(), source.type()),
          "changes the number of elements");
      return new View(source.buffer(), source.offset(), shape, Shapes.strides(shape));
    };
  }

  private static Window reinterpret(OpReader op) {
    Operand offset = op.mixed("static_offsets").get(0);
    List<Operand> sizes = op.mixed("static_sizes");
    List<Operand> strides = op.mixed("static_strides");
    return (frame, source) ->
        new View(
            source.buffer(),
            frame.index(offset),
            Shapes.of(frame.indices(sizes)),
            frame.indices(strides));
  }

  /** Custom syntax has the map bare: {@code %m (i, j) -> (j, i)}. */
  private static Window transpose(OpReader op) {
    Tokens tokens = op.model().tokens();
    Range bare =
        new Range(op.model().uses().get(0).token() + 1, tokens.after(op.syntax().after("->")));
    IndexMap map =
        IndexMap.of(
            op.attribute("permutation")
                .orElseGet(() -> Attribute.parse("affine_map<" + tokens.text(bare) + ">")));
    int[] order = IntStream.range(0, map.results()).map(map::input).toArray();
    return (frame, source) -> source.dimensions(order);
  }

  private static Action metadata(OpReader op) {
    Operand source = op.next();
    return frame -> {
      View view = frame.get(source, View.class);
      LongStream numbers =
          Stream.of(
                  LongStream.of(view.offset()),
                  Arrays.stream(view.shape()).asLongStream(),
                  Arrays.stream(view.strides()))
              .flatMapToLong(part -> part);
      return Stream.<Datum>concat(
              Stream.of(new View(view.buffer(), 0, new int[0], new long[0])),
              numbers.mapToObj(Numbers::index))
          .toArray(Datum[]::new);
    };
  }
}
