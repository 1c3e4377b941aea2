package dev.irreduce.reducer.internal.edit;

import dev.irreduce.parser.internal.analysis.Carried;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.analysis.Flow;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.ShapedType;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Says which operands can make an op undefined, as a divisor, an index or a length can. Unless the
 * facts say otherwise, that is every operand that is not a float.
 */
final class Operands {
  private static final Pattern FLOAT = Pattern.compile("(complex<)?[bt]?f\\d+\\w*>?");
  private static final Pattern INTEGER = Pattern.compile("[su]?i\\d+");

  private final Program program;
  private final Types types;
  private final Map<String, Content> contents = new HashMap<>();

  /** What the values of a type hold, alone or as the elements of a vector or tensor. */
  private enum Content {
    FLOATS,
    INTEGERS,
    INDICES,
    POINTERS,
    UNKNOWN
  }

  Operands(Program program, Types types) {
    this.program = program;
    this.types = types;
  }

  /** The operands that the facts name as sensitive. */
  static Stream<Use> named(Op op) {
    return op.facts().list(Setting.SENSITIVE).stream()
        .map(Integer::parseInt)
        .filter(index -> index < op.uses().size())
        .map(op.uses()::get);
  }

  /** The operands that may be sensitive, since no fact says that they are not. */
  Stream<Use> doubtful(Op op) {
    if (isTotal(op)) {
      return Stream.empty();
    }
    if (op.has(Trait.INDEXES)) {
      return op.uses().stream().filter(use -> isAddress(use.value()));
    }
    // What a region yields to its op may be, for example, the condition of a loop.
    Stream<Use> yielded =
        op.regions().stream()
            .flatMap(region -> Carried.exits(region).stream())
            .flatMap(exit -> exit.uses().stream());
    Stream<Use> own =
        op.uses().stream()
            .filter(use -> use.index() != op.facts().position(Setting.STORED))
            .filter(use -> use.index() != op.facts().position(Setting.OTHERWISE));
    return Stream.concat(own, yielded).filter(use -> !isFloat(use.value()));
  }

  private boolean isTotal(Op op) {
    if (op.has(Trait.CALL)) {
      FunctionSignature callee = Flow.callee(op);
      return isFollowed(op)
          || (callee != null
              && program.facts().has(FactTable.Word.PRINTER, callee.op().symbol().orElse("")));
    }
    // Ops that only pass values on need no fact, because Flow finds where the values go.
    return op.has(Trait.TOTAL)
        || (op.has(Trait.PURE) && op.facts().setting(Setting.SENSITIVE).isPresent())
        || Stream.of(
                Trait.TERMINATOR,
                Trait.SYMBOL,
                Trait.SELECT,
                Trait.CONDITIONAL,
                Trait.WHILE,
                Trait.CAPTURES)
            .anyMatch(op::has);
  }

  /** Whether an op is a call whose operands {@link Flow} follows into the callee's body. */
  static boolean isFollowed(Op op) {
    FunctionSignature callee = op.has(Trait.CALL) ? Flow.callee(op) : null;
    return callee != null && callee.hasBody() && callee.calls().isPresent();
  }

  /** Whether an op and those in its regions can run whatever their operands hold. */
  boolean isAlwaysDefined(Op outer) {
    return program.ops().subList(outer.id(), outer.lastNestedId() + 1).stream()
        .allMatch(
            op ->
                op.has(Trait.PURE)
                    && op.successors().isEmpty()
                    && doubtful(op).findAny().isEmpty()
                    && (op.has(Trait.LOOP)
                        ? Constants.trips(op).isPresent()
                        : op.has(Trait.TOTAL)
                            ? named(op).allMatch(use -> isSafeAmount(use.value()))
                            : named(op).findAny().isEmpty()));
  }

  /** Whether a value is a constant that is safe both as a divisor and as the amount of a shift. */
  private boolean isSafeAmount(Value value) {
    ValueType type = types.of(value);
    String element = type == null ? "" : elementOf(type.key());
    long width = element.matches("i\\d{1,8}") ? Long.parseLong(element.substring(1)) : Integer.SIZE;
    long amount = Constants.integer(value).orElse(0);
    return amount > 0 && amount < width;
  }

  boolean isFloat(Value value) {
    return contentOf(value) == Content.FLOATS;
  }

  boolean isNumber(Value value) {
    return contentOf(value) != Content.POINTERS && contentOf(value) != Content.UNKNOWN;
  }

  /** Whether a value is a pointer, a buffer or an index. */
  boolean isAddress(Value value) {
    return isPointer(value) || contentOf(value) == Content.INDICES;
  }

  boolean isPointer(Value value) {
    return contentOf(value) == Content.POINTERS;
  }

  private Content contentOf(Value value) {
    ValueType type = types.of(value);
    return type == null ? Content.UNKNOWN : contents.computeIfAbsent(type.key(), this::contentOf);
  }

  private Content contentOf(String type) {
    String element = elementOf(type);
    if (program.facts().isAddressType(type)) {
      return element.equals("index") && !type.startsWith("memref")
          ? Content.INDICES
          : Content.POINTERS;
    }
    return FLOAT.matcher(element).matches()
        ? Content.FLOATS
        : INTEGER.matcher(element).matches() ? Content.INTEGERS : Content.UNKNOWN;
  }

  private static String elementOf(String type) {
    return ShapedType.parse(type).map(ShapedType::element).orElse(type);
  }
}
