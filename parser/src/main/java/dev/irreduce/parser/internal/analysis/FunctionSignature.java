package dev.irreduce.parser.internal.analysis;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.SymbolUse;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Slot;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The argument and result lists of a function-like op, in custom or generic syntax.
 *
 * @param inputs the list that has one entry for each argument, and for ports each output too
 * @param outputs the result types; empty, at the place where they would go, if there are none
 */
public record FunctionSignature(Op op, ItemList inputs, ItemList outputs) {
  /** The signature of an op that defines a symbol and has the shape of a function, or null. */
  public static @Nullable FunctionSignature of(Op op) {
    if (op.symbol().isEmpty() || (op.facts().isListed() && !op.has(Trait.FUNCTION))) {
      return null;
    }
    return op.readOnce("signature", () -> read(op));
  }

  private static @Nullable FunctionSignature read(Op op) {
    Tokens tokens = op.tokens();
    int open =
        op.isGeneric()
            ? new Header(op)
                .entry("function_type")
                .map(entry -> entry.valueRange().from())
                .orElse(-1)
            : op.symbolToken() + 1;
    if (tokens.is(open, Kind.LESS) && !op.isGeneric()) {
      open = tokens.after(open);
    }
    if (!tokens.is(open, Kind.LPAREN)) {
      return null;
    }
    int arrow = tokens.after(open);
    ItemList outputs =
        tokens.is(arrow, Kind.ARROW)
            ? Header.resultsAt(tokens, arrow, op.body().to(), !op.isGeneric())
            : new ItemList(List.of(), new Range(arrow, arrow), " -> ", "");
    return new FunctionSignature(op, ItemList.of(tokens, tokens.inside(open)), outputs);
  }

  /** The innermost function around an op, unless another isolated op is nearer; or null. */
  public static @Nullable FunctionSignature around(Op op) {
    for (Op at = op, outer = op.parent(); outer != null; at = outer, outer = outer.parent()) {
      FunctionSignature signature = of(outer);
      if (signature != null || Scopes.isIsolated(outer, at.block().region())) {
        return signature;
      }
    }
    return null;
  }

  public boolean hasBody() {
    return !op.regions().isEmpty() && (!op.isGeneric() || !op.regions().get(0).range().isEmpty());
  }

  /** The entries of {@link #inputs} that callers pass. */
  public List<Slot> argumentSlots() {
    return op.readOnce("argument slots", this::readArgumentSlots);
  }

  private List<Slot> readArgumentSlots() {
    return IntStream.range(0, inputs.size())
        .mapToObj(inputs::slot)
        .filter(slot -> !isOutputPort(slot) && !op.tokens().is(slot.range().from(), "."))
        .toList();
  }

  /** The places that state the results' types. */
  public List<Slot> resultSlots() {
    return op.readOnce("result slots", this::readResultSlots);
  }

  private List<Slot> readResultSlots() {
    List<Slot> ports =
        IntStream.range(0, inputs.size())
            .mapToObj(inputs::slot)
            .filter(this::isOutputPort)
            .toList();
    return ports.isEmpty()
        ? IntStream.range(0, outputs.size()).mapToObj(outputs::slot).toList()
        : ports;
  }

  private boolean isOutputPort(Slot slot) {
    return op.tokens().is(slot.range().from(), "out")
        && op.tokens().find(slot.range(), Kind.VALUE) < 0;
  }

  /** The value of an argument, or null if a declaration gives only its type. */
  public @Nullable Value argument(int index) {
    if (op.isGeneric()) {
      List<Value> arguments = hasBody() ? op.regions().get(0).entry().arguments() : List.of();
      return index < arguments.size() ? arguments.get(index) : null;
    }
    return arguments().get(index);
  }

  /** What {@link #argument} gives for each argument, found all at once. */
  public List<@Nullable Value> arguments() {
    return op.readOnce("arguments", this::readArguments);
  }

  private List<@Nullable Value> readArguments() {
    List<Slot> slots = argumentSlots();
    List<@Nullable Value> found = new ArrayList<>();
    int next = 0;
    for (int index = 0; index < slots.size(); index++) {
      Range item = slots.get(index).range();
      while (next < op.declared().size() && op.declared().get(next).token() < item.from()) {
        next++;
      }
      Value declared = next < op.declared().size() ? op.declared().get(next) : null;
      found.add(
          op.isGeneric()
              ? argument(index)
              : declared != null && item.contains(declared.token()) ? declared : null);
    }
    return found;
  }

  /** Everything in the function's own text that must be removed with these arguments. */
  public List<Slot> slotsOfArguments(int... indexes) {
    List<Slot> own = argumentSlots();
    ItemList attributes = new Header(op).attributeList("arg_attrs");

    List<Slot> slots = new ArrayList<>();
    for (int index : indexes) {
      slots.add(own.get(index));
      if (op.isGeneric() && argument(index) != null) {
        slots.add(Edges.argumentList(op.regions().get(0).entry()).slot(index));
      }
      addAttributes(slots, attributes, index);
    }
    return slots;
  }

  /** Everything in the function's own text that must be removed with this result. */
  public List<Slot> slotsOfResult(int index) {
    List<Slot> slots = new ArrayList<>(List.of(resultSlots().get(index)));
    addAttributes(slots, new Header(op).attributeList("res_attrs"), index);
    return slots;
  }

  private static void addAttributes(List<Slot> slots, @Nullable ItemList attributes, int index) {
    if (attributes != null && index < attributes.size()) {
      slots.add(attributes.slot(index));
    }
  }

  /** Whether an argument can be appended with no change outside the function. */
  public boolean canGrow() {
    return hasBody()
        && argumentSlots().size() + (resultSlots().size() - outputs.size()) == inputs.size()
        && (!op.isGeneric() || op.regions().get(0).entry().arguments().size() == inputs.size());
  }

  /** The ops that return from the function. */
  public List<Op> returns() {
    return op.readOnce("returns", this::readReturns);
  }

  private List<Op> readReturns() {
    return hasBody()
        ? Carried.exits(op.regions().get(0)).stream()
            .filter(exit -> exit.uses().size() == resultSlots().size())
            .toList()
        : List.of();
  }

  /** The calls of the function, or empty if something else refers to it too. */
  public Optional<List<Op>> calls() {
    return op.readOnce("calls", this::readCalls);
  }

  private Optional<List<Op>> readCalls() {
    List<Op> calls = new ArrayList<>();
    for (SymbolUse use : op.referrers()) {
      Op user = use.op();
      boolean looksLikeCall =
          !user.facts().isListed() && user.tokens().is(use.token() + 1, Kind.LPAREN);
      int passed = user.has(Trait.PORTS) ? user.results().size() : user.uses().size();
      if ((user.has(Trait.CALL) || looksLikeCall) && passed >= argumentSlots().size()) {
        calls.add(user);
      } else if (!user.has(Trait.NAMES_SYMBOL)) {
        return Optional.empty();
      }
    }
    return Optional.of(calls);
  }

  /** The operand by which a call passes this argument. */
  public Use passedBy(Op call, int index) {
    boolean open = op.tokens().is(inputs.whole().to() - 1, ".");
    return call.uses().get(open ? index : call.uses().size() - argumentSlots().size() + index);
  }

  /** Whether nothing outside the file can refer to a symbol. */
  public static boolean isPrivate(Op symbol) {
    Tokens tokens = symbol.tokens();
    if (symbol.isGeneric()) {
      return new Header(symbol)
          .entry("sym_visibility")
          .filter(entry -> entry.value().value().equals(new Attribute.Quoted("private")))
          .isPresent();
    }
    return IntStream.range(symbol.nameToken(), symbol.symbolToken())
        .anyMatch(
            token ->
                tokens.is(token, "private")
                    || tokens.is(token, "\"private\"")
                    || tokens.is(token, "internal"));
  }
}
