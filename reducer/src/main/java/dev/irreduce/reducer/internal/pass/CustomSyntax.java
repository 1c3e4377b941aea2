package dev.irreduce.reducer.internal.pass;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Literal;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.analysis.Carried;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.analysis.Edges;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Piece;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Successor;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import dev.irreduce.parser.internal.typed.Literals;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills in one op's {@code syntax} template. docs/facts.md lists the placeholders. */
final class CustomSyntax {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$([a-z]+)(?:\\(([\\w,]+)\\))?");

  private static final Type I32 = new Type.IntegerType("i", 32);

  /** How generic syntax marks a size or offset that an operand gives. */
  private static final Set<String> DYNAMIC =
      Set.of(Long.toString(Long.MIN_VALUE), Integer.toString(Integer.MIN_VALUE));

  /**
   * Stands before and after the index of a token that is to be copied. No byte of a file is this
   * character.
   */
  private static final String COPY = "\u0100";

  private final Op op;
  private final Tokens tokens;
  private final Header header;
  private final Deque<String> operands = new ArrayDeque<>();
  private final List<String> inputs;
  private final List<String> outputs;

  /** The attributes that the template has not used yet, by key. */
  private final Map<String, DictionaryEntry> attributes = new LinkedHashMap<>();

  private final List<Piece> pieces = new ArrayList<>();
  private int regions;
  private int edges;
  private boolean fits = true;

  CustomSyntax(Op op) {
    this.op = op;
    tokens = op.tokens();
    header = new Header(op);
    op.uses().forEach(use -> operands.add(tokens.text(use.token())));
    inputs = texts(header.inputTypes());
    outputs = texts(header.outputTypes());
    header.entries().forEach(entry -> attributes.put(entry.spelledKey(), entry));
    Header.SEGMENT_SIZES.forEach(attributes::remove);
    attributes.values().removeIf(CustomSyntax::isDefault);
  }

  /** Generic syntax shows flags that are off and lists that are empty. Custom syntax omits them. */
  private static boolean isDefault(DictionaryEntry entry) {
    // Most values are numbers or strings, and need not be parsed.
    boolean flagsKey = entry.spelledKey().endsWith("Flags");
    if (!flagsKey && !entry.tokens().is(entry.valueRange().to() - 1, Kind.GREATER)) {
      return false;
    }
    Attribute value = entry.value().value();
    return (value instanceof Attribute.DialectAttribute flags
            && flags.parameters().equals(List.of(new Attribute.Keyword("none"))))
        || value.equals(new Attribute.DenseArray(I32, List.of()))
        || (flagsKey && value.equals(new Attribute.Typed(Literals.of(0, false), I32)));
  }

  /** The change that respells the op, unless the template leaves a part of it out. */
  Optional<Change> spell(String template) {
    Op parent = op.parent();
    boolean inOwnDialect =
        parent != null
            && !parent.isGeneric()
            && parent
                .facts()
                .setting(Setting.DEFAULT_DIALECT)
                .filter(FactTable.dialectOf(op.name())::equals)
                .isPresent();
    String name =
        inOwnDialect && op.has(Trait.RETURN)
            ? op.name().substring(op.name().indexOf('.') + 1)
            : op.name();
    pieces.add(new Piece.Text(template.startsWith("(") ? name : name + " "));
    Matcher next = PLACEHOLDER.matcher(template);
    int at = 0;
    while (next.find()) {
      pieces.add(new Piece.Text(template.substring(at, next.start())));
      pieces.add(new Piece.Text(fill(next.group(1), requireNonNullElse(next.group(2), "0"))));
      at = next.end();
    }
    pieces.add(new Piece.Text(template.substring(at)));
    boolean whole =
        operands.isEmpty()
            && edges == op.successors().size()
            && attributes.isEmpty()
            && op.regions().stream().skip(regions).allMatch(region -> region.range().isEmpty());
    return fits && whole
        ? Optional.of(
            new Change.Splice(tokens.span(new Range(op.nameToken(), op.body().to())), tidied()))
        : Optional.empty();
  }

  private String fill(String placeholder, String argument) {
    int index = argument.matches("\\d{1,4}") ? Integer.parseInt(argument) : 0;
    return switch (placeholder) {
      case "next" -> need(operands.poll());
      case "rest" -> rest(index);
      case "edge" -> edge(index);
      case "choice" -> choice(argument.split(",", -1));
      case "unless" ->
          inputs.isEmpty() || inputs.get(0).equals(argument) ? "" : ": " + inputs.get(0);
      case "typed" -> operands.isEmpty() ? "" : rest(0) + " : " + String.join(", ", inputs);
      case "type" -> need(index < inputs.size() ? inputs.get(index) : null);
      case "types" -> String.join(", ", inputs);
      case "results" -> String.join(", ", outputs);
      case "arrow" -> arrow(outputs);
      case "signature" ->
          "(" + String.join(", ", inputs) + ")" + (outputs.isEmpty() ? " -> ()" : arrow(outputs));
      case "value" -> value(argument);
      case "attributes" -> dictionary();
      case "mixed" -> mixed(argument);
      case "function" -> function();
      case "symbol" -> symbol();
      case "induction" -> need(arguments().isEmpty() ? null : definition(arguments().get(0)));
      case "carried" -> carried();
      case "body" -> body("");
      case "else" ->
          regions < op.regions().size() && !op.regions().get(regions).range().isEmpty()
              ? body("else ")
              : "";
      default -> need(null);
    };
  }

  private String need(@Nullable String part) {
    fits &= part != null;
    return requireNonNullElse(part, "");
  }

  private String rest(int spared) {
    return take(Math.max(0, operands.size() - spared));
  }

  private String take(int count) {
    return Stream.generate(() -> need(operands.poll())).limit(count).collect(joining(", "));
  }

  private String edge(int index) {
    if (index >= op.successors().size()) {
      return need(null);
    }
    edges++;
    Successor edge = op.successors().get(index);
    int count = edge.block().arguments().size();
    List<String> types =
        inputs.stream().skip(op.uses().size() - operands.size()).limit(count).toList();
    return tokens.text(edge.token())
        + (count == 0 ? "" : "(" + take(count) + " : " + String.join(", ", types) + ")");
  }

  /** The first word names an attribute. The others spell its values 0, 1 and so on. */
  private String choice(String[] words) {
    DictionaryEntry entry = attributes.remove(words[0]);
    long number =
        entry == null
            ? -1
            : entry
                .value()
                .all(Literal.class)
                .findFirst()
                .filter(
                    literal -> literal.span().start() == tokens.start(entry.valueRange().from()))
                .map(literal -> Constants.integer(literal).orElse(-1))
                .orElse(-1L);
    return need(number >= 0 && number + 1 < words.length ? words[(int) number + 1] : null);
  }

  private static String arrow(List<String> types) {
    return types.isEmpty()
        ? ""
        : types.size() == 1 ? " -> " + types.get(0) : " -> (" + String.join(", ", types) + ")";
  }

  private String value(String key) {
    DictionaryEntry entry = attributes.remove(key);
    return need(
        entry == null || entry.valueRange().isEmpty() ? null : tokens.text(entry.valueRange()));
  }

  private String string(String key) {
    DictionaryEntry entry = attributes.remove(key);
    return need(
        entry != null && entry.value().value() instanceof Attribute.Quoted string
            ? Source.encode(string.contents())
            : null);
  }

  private String dictionary() {
    String text =
        attributes.isEmpty()
            ? ""
            : attributes.values().stream()
                .map(entry -> tokens.text(entry.slot().range()))
                .collect(joining(", ", "{", "}"));
    attributes.clear();
    return text;
  }

  private String mixed(String key) {
    ItemList list = header.attributeList(key);
    fits &= attributes.remove(key) != null;
    return texts(list).stream()
        .map(entry -> DYNAMIC.contains(entry) ? need(operands.poll()) : entry)
        .collect(joining(", ", "[", "]"));
  }

  private String symbol() {
    return new Attribute.SymbolRef(List.of(string("sym_name"))).text();
  }

  private String function() {
    FunctionSignature signature = FunctionSignature.of(op);
    // If the function type is in a dialect's own syntax, the body gives the types.
    List<Op> exits = op.regions().isEmpty() ? List.of() : Carried.exits(op.regions().get(0));
    if (signature == null && exits.isEmpty()) {
      return need(null);
    }
    List<String> results =
        signature != null
            ? texts(signature.outputs())
            : exits.get(0).uses().stream()
                .map(use -> new Header(use.op()).operand(use).type())
                .map(type -> need(type == null ? null : tokens.text(type)))
                .toList();
    String visibility =
        attributes.containsKey("sym_visibility") ? string("sym_visibility") + " " : "";
    String name = symbol();
    fits &= signature == null || arguments().size() <= signature.inputs().size();
    attributes.remove("function_type");
    List<String> parameters =
        arguments().isEmpty() && signature != null
            ? texts(signature.inputs())
            : Edges.argumentList(op.regions().get(0).entry()).items().stream()
                .map(
                    item ->
                        COPY
                            + item.from()
                            + COPY
                            + tokens.text(
                                new Span(tokens.end(item.from()), tokens.end(item.to() - 1))))
                .toList();
    String others = dictionary();
    return visibility
        + name
        + "("
        + String.join(", ", parameters)
        + ")"
        + arrow(results)
        + (others.isEmpty() ? "" : " attributes " + others);
  }

  private String carried() {
    List<String> pairs =
        arguments().stream()
            .skip(1)
            .map(argument -> definition(argument) + " = " + need(operands.poll()))
            .toList();
    return pairs.isEmpty()
        ? ""
        : "iter_args(" + String.join(", ", pairs) + ") -> (" + String.join(", ", outputs) + ")";
  }

  /** Adds the next region, less its entry label; gives the text that closes it. */
  private String body(String keyword) {
    Region region = regions < op.regions().size() ? op.regions().get(regions++) : null;
    if (region == null || region.entry().ops().isEmpty()) {
      return region != null && region.range().isEmpty() ? "" : need(null);
    }
    pieces.add(new Piece.Text(keyword + "{"));
    pieces.add(
        new Piece.Copy(
            new Span(
                /* start= */ tokens.end(region.entry().ops().get(0).range().from() - 1),
                /* end= */ tokens.start(region.range().to()))));
    return "}";
  }

  /**
   * Copies an argument's name from the file, so that the rewriter sees that its uses still have it.
   */
  private static String definition(Value argument) {
    return COPY + argument.token() + COPY;
  }

  private void addText(String text, List<Piece> to) {
    String[] parts = text.split(COPY, -1);
    for (int i = 0; i < parts.length; i++) {
      to.add(
          i % 2 == 0
              ? new Piece.Text(parts[i])
              : new Piece.Copy(tokens.span(Range.of(Integer.parseInt(parts[i])))));
    }
  }

  private List<Value> arguments() {
    return op.regions().isEmpty() ? List.of() : op.regions().get(0).entry().arguments();
  }

  private List<String> texts(@Nullable ItemList list) {
    return list == null ? List.of() : list.items().stream().map(tokens::text).toList();
  }

  /** Joins the text between copies and removes the spaces that empty placeholders left. */
  private List<Piece> tidied() {
    List<Piece> joined = new ArrayList<>();
    String pending = "";
    for (Piece piece : pieces) {
      if (piece instanceof Piece.Text text) {
        pending += pending.endsWith(" ") ? text.text().stripLeading() : text.text();
      } else {
        addText(pending, joined);
        joined.add(piece);
        pending = "";
      }
    }
    addText(pending.stripTrailing(), joined);
    return joined;
  }
}
