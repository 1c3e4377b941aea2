package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.eval.Action;
import dev.irreduce.reducer.internal.eval.Body;
import dev.irreduce.reducer.internal.eval.CallFrame;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Kernel;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Operand;
import dev.irreduce.reducer.internal.eval.Shapes;
import dev.irreduce.reducer.internal.eval.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The {@code linalg} dialect. Every op is a nest of loops, with a map from the loops to each
 * operand and a payload that computes the outputs at one point. A named op's region, which only
 * generic syntax shows, is not read: its name says the same.
 */
final class LinalgOps {
  /**
   * The subscripts of each operand, with a letter for each loop. {@code (hr)} stands for {@code h *
   * stride + r * dilation}.
   */
  private static final String CONTRACTIONS =
      """
      dot k,k,
      matvec mk,k,m
      vecmat k,kn,n
      matmul mk,kn,mn
      matmul_transpose_a km,kn,mn
      matmul_transpose_b mk,nk,mn
      mmt4d mkac,nkbc,mnab
      batch_matvec bmk,bk,bm
      batch_vecmat bk,bkn,bn
      batch_matmul bmk,bkn,bmn
      batch_matmul_transpose_a bkm,bkn,bmn
      batch_matmul_transpose_b bmk,bnk,bmn
      batch_reduce_matmul bmk,bkn,mn
      conv_1d (ws),s,w
      conv_2d (hr)(ws),rs,hw
      conv_3d (dq)(hr)(ws),qrs,dhw
      conv_1d_nwc_wcf n(ws)c,scf,nwf
      conv_1d_ncw_fcw nc(ws),fcs,nfw
      conv_2d_nhwc_hwcf n(hr)(ws)c,rscf,nhwf
      conv_2d_nhwc_fhwc n(hr)(ws)c,frsc,nhwf
      conv_2d_nchw_fchw nc(hr)(ws),fcrs,nfhw
      conv_3d_ndhwc_dhwcf n(dq)(hr)(ws)c,qrscf,ndhwf
      depthwise_conv_1d_nwc_wc n(ws)c,sc,nwc
      depthwise_conv_2d_nhwc_hwc n(hr)(ws)c,rsc,nhwc
      depthwise_conv_2d_nchw_chw nc(hr)(ws),crs,nchw
      depthwise_conv_2d_nhwc_hwcm n(hr)(ws)c,rscm,nhwcm
      """;

  private static final Map<String, String> POOLS =
      Map.of(
          "nwc", "n(ws)c,s,nwc",
          "ncw", "nc(ws),s,ncw",
          "nhwc", "n(hr)(ws)c,rs,nhwc",
          "nchw", "nc(hr)(ws),rs,nchw",
          "ndhwc", "n(dq)(hr)(ws)c,qrs,ndhwc");
  private static final Pattern SUBSCRIPT = Pattern.compile("\\((.)(.)\\)|.");

  /** Computes the outputs' elements from those of all the operands. */
  private interface Payload {
    Datum[] compute(CallFrame frame, Numbers[] elements);
  }

  /** Gives each operand's map. Some depend on the operands' ranks. */
  private interface Indexing extends Function<List<View>, List<IndexMap>> {}

  /** The point that an op's loops have reached, for {@code linalg.index}. */
  private static final class Point {
    long[] index = {};
  }

  private LinalgOps() {}

  static void addTo(OpTable table) {
    table.define("linalg.yield", Action::yielding);
    table.define("linalg.index", LinalgOps::index);
    table.define(
        "linalg.generic",
        op -> {
          int outputs = op.remaining() - op.reader(op.model()).group(0, "ins").size();
          return structured(op, outputs, stated(op, LinalgOps::identity), region(op, false));
        });
    table.define("linalg.map", op -> structured(op, 1, LinalgOps::identity, region(op, false)));
    table.define(
        "linalg.reduce",
        op -> {
          int outputs = op.remaining() / 2;
          return structured(op, outputs, without(op.integers("dimensions")), region(op, true));
        });
    table.define(
        "linalg.broadcast", op -> named(op, without(op.integers("dimensions")), in -> in[0]));
    table.define(
        "linalg.transpose",
        op -> {
          int[] order = Shapes.of(op.integers("permutation"));
          List<IndexMap> maps =
              List.of(
                  IndexMap.picking(order.length, IntStream.range(0, order.length)),
                  IndexMap.picking(order.length, IntStream.of(order)));
          return named(op, views -> maps, in -> in[0]);
        });
    table.define(
        "linalg.fill linalg.copy",
        op -> named(op, LinalgOps::identity, converted(op, in -> in[0])));
    for (String name :
        "add sub mul div div_unsigned max min powf select exp log abs ceil floor negf reciprocal round sqrt rsqrt square tanh erf"
            .split(" ", -1)) {
      table.define("linalg." + name, op -> elementwise(op, name));
    }
    table.define(
        "linalg.elementwise",
        op -> elementwise(op, OpReader.word(op.attribute("kind").orElseThrow())));
    table.define("linalg.contract", op -> contraction(op, LinalgOps::identity));
    CONTRACTIONS
        .lines()
        .map(line -> line.split(" ", 2))
        .forEach(
            row -> table.define("linalg." + row[0], op -> contraction(op, subscripts(op, row[1]))));
    POOLS.forEach(
        (layout, subscripts) -> {
          for (String kind : List.of("sum", "max", "min", "max_unsigned", "min_unsigned")) {
            table.define(
                "linalg.pooling_" + layout + "_" + kind,
                op -> {
                  Kernel combine = function(op, kind);
                  return named(
                      op,
                      subscripts(op, subscripts),
                      converted(op, in -> combine.apply(in[2], in[0])));
                });
          }
        });
  }

  /** Runs the loops. The last operands are the outputs; those that are tensors are copied first. */
  private static Action structured(OpReader op, int outputs, Indexing indexing, Payload payload) {
    List<Operand> operands = op.rest();
    int inputs = operands.size() - outputs;
    Point point = op.machine().state(op.model(), Point.class, Point::new);
    return frame -> {
      List<View> views = new ArrayList<>();
      List<Datum> results = new ArrayList<>();
      operands.subList(0, inputs).forEach(input -> views.add(frame.view(input)));
      for (Operand output : operands.subList(inputs, operands.size())) {
        Collections.addAll(results, frame.update(output, views::add));
      }
      List<IndexMap> maps = indexing.apply(views);
      Numbers[] elements = new Numbers[views.size()];
      Shapes.forEach(
          IndexMap.loops(maps, views),
          index -> {
            frame.machine().charge(elements.length);
            point.index = index;
            Arrays.setAll(elements, k -> views.get(k).get(maps.get(k).apply(index)));
            Datum[] computed = payload.compute(frame, elements);
            for (int k = inputs; k < elements.length; k++) {
              views.get(k).set(maps.get(k).apply(index), (Numbers) computed[k - inputs], 0);
            }
          });
      return results.toArray(Datum[]::new);
    };
  }

  private static Action named(OpReader op, Indexing indexing, Kernel kernel) {
    return structured(op, 1, indexing, (frame, elements) -> new Datum[] {kernel.apply(elements)});
  }

  private static Action index(OpReader op) {
    int dimension = (int) op.integer("dim");
    Op owner = op.model().parent();
    while (owner != null && !owner.name().startsWith("linalg.")) {
      owner = owner.parent();
    }
    Point point = op.machine().state(owner == null ? op.model() : owner, Point.class, Point::new);
    return Action.value(frame -> Numbers.index(point.index[dimension]));
  }

  /**
   * The op's region, or the one op of a short form such as <code>linalg.map { arith.addf }</code>.
   *
   * @param outputFirst whether the short form passes the output and then the input
   */
  private static Payload region(OpReader op, boolean outputFirst) {
    Tokens tokens = op.model().tokens();
    int name = op.model().nameToken() + 2;
    if (tokens.is(name - 1, Kind.LBRACE)
        && tokens.isDotted(name)
        && !tokens.is(name + 1, Kind.EQUALS)) {
      Kernel kernel = op.kernel(tokens.text(name));
      return (frame, in) ->
          new Datum[] {
            outputFirst
                ? kernel.apply(in[1], in[0])
                : kernel.apply(Arrays.copyOf(in, in.length - 1))
          };
    }
    Body body = op.body(0);
    // Before MLIR 22, the region of linalg.map has no argument for the output.
    return (frame, in) -> body.run(frame, Arrays.copyOf(in, body.arity(), Datum[].class));
  }

  private static Indexing stated(OpReader op, Indexing otherwise) {
    return IndexMap.indexingMaps(op).<Indexing>map(maps -> views -> maps).orElse(otherwise);
  }

  private static List<IndexMap> identity(List<View> views) {
    int loops = views.get(views.size() - 1).shape().length;
    return views.stream()
        .map(view -> IndexMap.picking(loops, IntStream.range(0, view.shape().length)))
        .toList();
  }

  /** The operands of the highest rank have every loop, and the others lack the given ones. */
  private static Indexing without(long[] missing) {
    return views -> {
      int loops = views.stream().mapToInt(view -> view.shape().length).max().orElseThrow();
      return views.stream()
          .map(
              view ->
                  IntStream.range(0, loops)
                      .filter(
                          d ->
                              view.shape().length == loops
                                  || LongStream.of(missing).noneMatch(m -> m == d)))
          .map(picked -> IndexMap.picking(loops, picked))
          .toList();
    };
  }

  /** Reads subscripts as {@link #CONTRACTIONS} has them. The output's loops are the outer ones. */
  private static Indexing subscripts(OpReader op, String text) {
    String[] operands = text.split(",", -1);
    List<String> loops =
        (operands[2] + operands[1] + operands[0])
            .chars()
            .filter(Character::isLetter)
            .distinct()
            .mapToObj(Character::toString)
            .toList();
    long[] strides = op.attribute("strides").map(OpReader::wholes).orElse(new long[] {1});
    long[] dilations = op.attribute("dilations").map(OpReader::wholes).orElse(new long[] {1});
    List<IndexMap> maps = new ArrayList<>();
    for (String operand : operands) {
      List<String> results = new ArrayList<>();
      Matcher found = SUBSCRIPT.matcher(operand);
      for (int window = 0; found.find(); window += found.group(1) == null ? 0 : 1) {
        results.add(
            found.group(1) == null
                ? found.group()
                : found.group(1)
                    + " * "
                    + strides[window % strides.length]
                    + " + "
                    + found.group(2)
                    + " * "
                    + dilations[window % dilations.length]);
      }
      maps.add(IndexMap.of(loops, results));
    }
    return views -> maps;
  }

  /** Converts every operand to the type of the output before the kernel sees it. */
  private static Kernel converted(OpReader op, Kernel kernel) {
    boolean unsigned = op.mentions("cast_unsigned") || op.model().name().endsWith("_unsigned");
    Map<ElementType, Kernel> casts = new HashMap<>();
    return in -> {
      ElementType type = in[in.length - 1].type();
      Numbers[] same = new Numbers[in.length];
      Arrays.setAll(
          same,
          k ->
              in[k].type().equals(type)
                  ? in[k]
                  : casts
                      .computeIfAbsent(type, key -> CastOps.convert(op, key, unsigned))
                      .apply(in[k]));
      return kernel.apply(same);
    };
  }

  private static Action contraction(OpReader op, Indexing usual) {
    Kernel add = function(op, "sum");
    Kernel multiply = function(op, "mul");
    return named(
        op, stated(op, usual), converted(op, in -> add.apply(in[2], multiply.apply(in[0], in[1]))));
  }

  private static Action elementwise(OpReader op, String name) {
    Kernel kernel = function(op, name);
    return named(
        op, stated(op, LinalgOps::identity), in -> kernel.apply(Arrays.copyOf(in, in.length - 1)));
  }

  /** One of linalg's scalar functions. A sum of truth values is their disjunction. */
  private static Kernel function(OpReader op, String name) {
    return switch (name) {
      case "add", "sum" -> {
        Kernel add = Combiners.byType(FloatOps.add(1, name.equals("sum")), op.kernel("arith.addi"));
        Kernel or = op.kernel("arith.ori");
        yield in -> (in[0].type().width() == 1 ? or : add).apply(in);
      }
      case "sub", "mul", "negf", "select" -> Combiners.of(op, name);
      case "div" -> Combiners.byType(op.kernel("arith.divf"), op.kernel("arith.divsi"));
      case "div_unsigned" -> op.kernel("arith.divui");
      case "max", "min", "max_signed", "min_signed", "max_unsigned", "min_unsigned" -> {
        String stem = "arith." + name.substring(0, 3);
        yield Combiners.byType(
            op.kernel(stem + "imumf"), op.kernel(stem + (name.endsWith("unsigned") ? "ui" : "si")));
      }
      case "abs" -> op.kernel("math.absf");
      case "square" -> {
        Kernel multiply = function(op, "mul");
        yield in -> multiply.apply(in[0], in[0]);
      }
      case "reciprocal" -> {
        Kernel divide = function(op, "div");
        yield in -> divide.apply(Numbers.of(in[0].type(), 1), in[0]);
      }
      default -> op.kernel("math." + name);
    };
  }
}
