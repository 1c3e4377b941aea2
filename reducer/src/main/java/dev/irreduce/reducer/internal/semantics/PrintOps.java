package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.eval.Action;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Operand;
import dev.irreduce.reducer.internal.eval.Printout;
import dev.irreduce.reducer.internal.eval.View;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code vector.print}, and the printing functions of the runner's support libraries. */
final class PrintOps {
  private static final Map<String, String> PUNCTUATION =
      Map.of("no_punctuation", "", "newline", "\n", "comma", ", ", "open", "( ", "close", " )");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(\\p{XDigit}{2}|.)");

  private PrintOps() {}

  static void addTo(OpTable table) {
    table.define("vector.print", PrintOps::print);
    Map.of("@printNewline", "\n", "@printComma", ", ", "@printOpen", "( ", "@printClose", " )")
        .forEach(
            (name, text) ->
                table.define(
                    name, op -> Action.effect(frame -> frame.machine().printout().text(text))));
    table.define("@printI64 @printF32 @printF64 @printF16 @printBF16", op -> number(op, false));
    table.define("@printU64", op -> number(op, true));
    for (String type : List.of("I16", "I32", "I64", "F16", "BF16", "F32", "F64", "Ind")) {
      table.define("@printMemref" + type, PrintOps::memref);
    }
  }

  private static Action number(OpReader op, boolean unsigned) {
    Operand value = op.next();
    return Action.effect(
        frame -> frame.machine().printout().number(frame.numbers(value), 0, unsigned));
  }

  private static Action print(OpReader op) {
    Printout out = op.machine().printout();
    if (op.mentions("str", "stringLiteral")) {
      String text = unescape(op.attribute("stringLiteral", Attribute.Quoted.class).contents());
      return Action.effect(frame -> out.text(text));
    }
    String end =
        op.syntax()
            .words()
            .flatMap(word -> Stream.ofNullable(PUNCTUATION.get(word)))
            .findFirst()
            .orElse("\n");
    List<Operand> values = op.rest();
    boolean vector = op.syntax().types().stream().anyMatch(Type.Shaped.class::isInstance);
    return Action.effect(
        frame -> {
          for (Numbers value : frame.numbers(values)) {
            out.nested(vector && value.shape().length == 0 ? value.reshaped(1) : value);
          }
          out.text(end);
        });
  }

  private static String unescape(String text) {
    return Source.decode(
        ESCAPE
            .matcher(Source.encode(text))
            .replaceAll(
                escape -> {
                  String code = escape.group(1);
                  return Matcher.quoteReplacement(
                      code.length() == 2
                          ? Character.toString(Integer.parseInt(code, 16))
                          : code.replace('n', '\n').replace('t', '\t'));
                }));
  }

  private static Action memref(OpReader op) {
    Operand operand = op.next();
    Printout out = op.machine().printout();
    return Action.effect(
        frame -> {
          View view = frame.view(operand);
          int rank = view.shape().length;
          out.text("Unranked Memref base@ = ");
          out.arbitrary("0x0");
          out.text(
              " rank = "
                  + rank
                  + " offset = "
                  + view.offset()
                  + " sizes = "
                  + Arrays.toString(view.shape()));
          out.text(" strides = " + Arrays.toString(view.strides()) + " data = \n");
          rows(out, rank == 0 ? view.read().reshaped(1) : view.read(), 0, 0);
          out.text("\n");
        });
  }

  private static void rows(Printout out, Numbers all, int dimension, int at) {
    int rank = all.shape().length;
    if (dimension == rank) {
      out.number(all, at, all.type().equals(ElementType.INDEX));
      return;
    }
    out.text("[");
    for (int k = 0; k < all.shape()[dimension]; k++) {
      out.text(k == 0 ? "" : (dimension < rank - 1 ? ", \n" : ", ") + " ".repeat(dimension + 1));
      rows(out, all, dimension + 1, at * all.shape()[dimension] + k);
    }
    out.text("]");
  }
}
