package dev.irreduce.reducer.internal.eval;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Literal;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads one op's operands and attributes, in custom or generic syntax, so that its meaning is
 * written once.
 *
 * <p>Both syntaxes list operands in the same order, so each method takes the next ones. An
 * attribute is asked for by its generic name; where custom syntax omits the name, its kind or its
 * position finds it. For {@code vector.insert %v, %into [0, %i]} and for its generic form, the
 * calls are {@code next()}, {@code next()} and {@code mixed("static_position")}.
 */
public final class OpReader {
  private final Routine routine;
  private final Op op;
  private final OpSyntax syntax;
  private int nextUse;

  OpReader(Routine routine, Op op) {
    this.routine = routine;
    this.op = op;
    syntax = new OpSyntax(op, routine.machine.types);
  }

  public Op model() {
    return op;
  }

  public Machine machine() {
    return routine.machine;
  }

  /** The op's tokens, for what only one op's custom syntax has. */
  public OpSyntax syntax() {
    return syntax;
  }

  /** A reader for another op: one in this op's regions, or one that defines a symbol. */
  public OpReader reader(Op other) {
    return new OpReader(routine, other);
  }

  /** Reads the op with the meaning that the table has under a name. */
  public Action as(String name) {
    return machine().table.action(name, this);
  }

  /** The kernel of an elementwise op, with this op's flags and result type. */
  public Kernel kernel(String name) {
    return machine().table.kernel(name, this);
  }

  /** A bound that marks an element as poison. The reason follows the op's name: "overflows". */
  public double poison(String reason) {
    machine().poisons.add(new Machine.Poison(op, reason, false));
    return -machine().poisons.size();
  }

  /** The poison of elements that nothing has been stored to. */
  public double uninitialised() {
    machine().poisons.add(new Machine.Poison(op, "leaves its elements uninitialised", true));
    return -machine().poisons.size();
  }

  public int remaining() {
    return op.uses().size() - nextUse;
  }

  public Operand next() {
    Halt.supported(remaining() > 0, "an operand is missing");
    return new Operand(routine.slot(op.uses().get(nextUse++).value()), null);
  }

  public List<Operand> next(int count) {
    return IntStream.range(0, count).mapToObj(k -> next()).toList();
  }

  public List<Operand> rest() {
    return next(remaining());
  }

  /**
   * The next group of operands, which may be empty.
   *
   * @param segment its place in the generic form's {@code operandSegmentSizes}
   * @param keyword what stands before its brackets in custom syntax, such as {@code ins}
   */
  public List<Operand> group(int segment, String keyword) {
    if (op.isGeneric()) {
      return next((int) integers("operandSegmentSizes")[segment]);
    }
    int open = syntax.after(keyword);
    Range group = open < 0 ? new Range(0, 0) : op.tokens().group(open);
    return next((int) op.uses().stream().filter(use -> group.contains(use.token())).count());
  }

  /** The next list of numbers and values, such as {@code [0, %i]}. */
  public List<Operand> mixed(String name) {
    return mixed(name, op.isGeneric() ? -1 : syntax.nextList());
  }

  /** The same for a list that opens at a given token in custom syntax. */
  public List<Operand> mixed(String name, int open) {
    if (op.isGeneric()) {
      // The generic form has this number in the place of each value.
      long dynamic = Long.MIN_VALUE;
      return Arrays.stream(integers(name))
          .mapToObj(n -> n == dynamic ? next() : Operand.of(n))
          .toList();
    }
    Tokens tokens = op.tokens();
    return tokens.split(tokens.inside(open)).stream()
        .map(
            item ->
                tokens.is(item.from(), Kind.VALUE)
                    ? next()
                    : Operand.of(whole(syntax.attribute(item))))
        .toList();
  }

  /** An attribute that the text names, without its type and with aliases resolved. */
  public Optional<Attribute> attribute(String name) {
    return syntax.named(name);
  }

  /** An attribute by its name, or else the first of its kind that custom syntax shows unnamed. */
  public <T> T attribute(String name, Class<T> kind) {
    return attribute(name)
        .filter(kind::isInstance)
        .map(kind::cast)
        .or(() -> syntax.unnamed(kind).findFirst())
        .orElseThrow(
            () -> Halt.unsupported("its attribute '" + name + "' is missing or not supported"));
  }

  public long integer(String name) {
    return whole(attribute(name, Literal.class));
  }

  /** A list attribute by its name, or else the next list in square brackets. */
  public Attribute list(String name) {
    return attribute(name).orElseGet(() -> syntax.attribute(op.tokens().group(syntax.nextList())));
  }

  /** The numbers in {@link #list}. */
  public long[] integers(String name) {
    return wholes(list(name));
  }

  /** The numbers of an array, a dense array or a dense attribute. A splat has one. */
  public static long[] wholes(Attribute list) {
    return items(list).stream().mapToLong(OpReader::whole).toArray();
  }

  /** The members of an array, a dense array or a dense attribute of integers. */
  public static List<? extends Attribute> items(Attribute list) {
    if (list instanceof Attribute.Dense dense) {
      return Literal.elements(dense, ElementType.INDEX.type()).orElseThrow();
    }
    return list instanceof Attribute.DenseArray array
        ? array.items()
        : ((Attribute.Array) list).items();
  }

  /** An integer attribute's value. True is 1. */
  public static long whole(Attribute number) {
    return ConstantData.integer((Literal) OpSyntax.untyped(number)).longValue();
  }

  /**
   * The case of an enum attribute, which the text may give as a number, a word or a string.
   *
   * @param cases in the order of their numbers
   */
  public String choice(String name, List<String> cases) {
    Optional<Attribute> named = attribute(name);
    if (named.isPresent() && named.get() instanceof Literal number) {
      return cases.get((int) whole(number));
    }
    return named
        .map(OpReader::word)
        .filter(cases::contains)
        .or(() -> syntax.words().filter(cases::contains).findFirst())
        .orElseThrow(() -> Halt.unsupported("its '" + name + "' is missing or not supported"));
  }

  /** The word in {@code add}, {@code "add"} or {@code #vector.kind<add>}. */
  public static String word(Attribute attribute) {
    if (attribute instanceof Attribute.DialectAttribute named && named.parameters().size() == 1) {
      return word(named.parameters().get(0));
    }
    return attribute instanceof Attribute.Quoted quoted ? quoted.contents() : attribute.text();
  }

  /** Whether the op's own text has one of these words. That finds a flag in either syntax. */
  public boolean mentions(String... words) {
    return syntax.words().anyMatch(List.of(words)::contains);
  }

  /** The types that end the op. For most ops they are those of the results. */
  public List<Type> resultTypes() {
    return syntax.lastTypes();
  }

  public Type resultType() {
    List<Type> types = resultTypes();
    Halt.supported(!types.isEmpty(), "its type is missing");
    return types.get(types.size() - 1);
  }

  /** The element type of {@link #resultType}. */
  public ElementType resultElement() {
    return ElementType.of(resultType());
  }

  /** The op that defines the symbol that this op names. */
  public Op symbol() {
    return op.symbolUses().stream()
        .flatMap(use -> Stream.ofNullable(use.target()))
        .findFirst()
        .orElseThrow(() -> Halt.unsupported("the symbol that it names is not defined"));
  }

  public Body body(int region) {
    return new Body(routine, op.regions().get(region));
  }
}
