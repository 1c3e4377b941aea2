package dev.irreduce.reducer.internal.twin;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.Located;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How an op differs from a sibling in its attributes, keywords, constant operands and nested ops.
 */
final class OpDifferences {
  /** Larger regions differ in too many ways for one op in them to stand out. */
  private static final int MOST_NESTED = 12;

  /** Longer values are data, such as weights. */
  private static final int LONGEST_VALUE = 400;

  private final Op op;
  private final Op sibling;
  private final String name;
  private final List<TwinRules.Difference> found = new ArrayList<>();

  private OpDifferences(Op op, Op sibling) {
    this.op = op;
    this.sibling = sibling;
    name = op.name();
  }

  static List<TwinRules.Difference> between(Op op, Op sibling) {
    OpDifferences differences = new OpDifferences(op, sibling);
    differences.attributes();
    differences.keywords();
    differences.constantOperands();
    differences.nestedOps();
    return differences.found;
  }

  private void add(
      String feature, double weight, String condition, Function<Op, Map<Span, String>> change) {
    found.add(new TwinRules.Difference(feature, weight, TwinRule.onEach(name, condition, change)));
  }

  private void attributes() {
    Map<String, String> ours = entries(op);
    Map<String, String> theirs = entries(sibling);
    ours.forEach(
        (key, entry) -> {
          String other = theirs.get(key);
          if (other == null) {
            add(
                key,
                1,
                TwinRule.code(key) + " is removed from " + name,
                each -> removal(each, key));
          } else if (!other.equals(entry)) {
            add(
                key,
                0.8,
                name + " has " + TwinRule.code(other) + " for " + TwinRule.code(entry),
                each ->
                    new Header(each)
                        .entryNamed(key)
                        .filter(old -> text(each, old).equals(entry))
                        .map(old -> Map.of(each.tokens().span(old.slot().range()), other))
                        .orElse(Map.of()));
          }
        });
    theirs.forEach(
        (key, entry) -> {
          if (!ours.containsKey(key)) {
            add(
                key,
                0.6,
                name + " has " + TwinRule.code(entry),
                each -> addition(each, key, entry));
          }
        });
  }

  /** By key, the whole text of each attribute that does not just describe the op's structure. */
  private static Map<String, String> entries(Op op) {
    Map<String, String> entries = new LinkedHashMap<>();
    for (DictionaryEntry entry : new Header(op).entries()) {
      Span span = op.tokens().span(entry.slot().range());
      if (span.end() - span.start() <= LONGEST_VALUE && !Header.isStructural(entry.key())) {
        entries.put(entry.key(), text(op, entry));
      }
    }
    return entries;
  }

  private static String text(Op op, DictionaryEntry entry) {
    return op.tokens().text(entry.slot().range());
  }

  /** Removes an entry with one of the commas beside it. Empty braces are valid. */
  private static Map<Span, String> removal(Op op, String key) {
    Tokens tokens = op.tokens();
    return new Header(op)
        .entryNamed(key)
        .map(entry -> entry.slot().range())
        .map(
            range ->
                tokens.is(range.to(), Kind.COMMA)
                    ? new Range(range.from(), range.to() + 1)
                    : new Range(
                        range.from() - (tokens.is(range.from() - 1, Kind.COMMA) ? 1 : 0),
                        range.to()))
        .map(range -> Map.of(tokens.span(range), ""))
        .orElse(Map.of());
  }

  /**
   * Adds an entry to the op's dictionary, or to a new one where most ops have it: before the types.
   */
  private static Map<Span, String> addition(Op op, String key, String entry) {
    Header header = new Header(op);
    Tokens tokens = op.tokens();
    int colon = tokens.find(op.body(), Kind.COLON);
    if (header.entryNamed(key).isPresent() || (header.entries().isEmpty() && colon < 0)) {
      return Map.of();
    }
    boolean isFirst = header.entries().isEmpty();
    int at = tokens.start(isFirst ? colon : header.entries().get(0).slot().range().from());
    return Map.of(new Span(at, at), isFirst ? "{" + entry + "} " : entry + ", ");
  }

  /**
   * Custom syntax spells many attributes as words, such as {@code muli} or {@code fastmath<fast>}.
   */
  private void keywords() {
    List<String> ours = head(op).stream().map(token -> spelling(op, token)).toList();
    List<String> theirs = head(sibling).stream().map(token -> spelling(sibling, token)).toList();
    int shorter = Math.min(ours.size(), theirs.size());
    int start = 0;
    while (start < shorter && ours.get(start).equals(theirs.get(start))) {
      start++;
    }
    int end = 0;
    while (start + end < shorter
        && ours.get(ours.size() - 1 - end).equals(theirs.get(theirs.size() - 1 - end))) {
      end++;
    }
    List<String> from = ours.subList(start, ours.size() - end);
    List<String> to = theirs.subList(start, theirs.size() - end);
    if (from.stream().noneMatch(word -> Character.isLetter(word.charAt(0)))
        || from.contains("%")
        || to.contains("%")) {
      return;
    }
    String old = text(op, start, from.size());
    String replacement = text(sibling, start, to.size());
    add(
        old,
        1,
        to.isEmpty()
            ? TwinRule.code(old) + " is removed from " + name
            : name + " has " + TwinRule.code(replacement) + " for " + TwinRule.code(old),
        each -> {
          List<Integer> head = head(each);
          int at =
              Collections.indexOfSubList(
                  head.stream().map(token -> spelling(each, token)).toList(), from);
          return at < 0
              ? Map.of()
              : Map.of(
                  each.tokens().span(new Range(head.get(at), head.get(at + from.size() - 1) + 1)),
                  replacement);
        });
  }

  /** Some tokens of an op's {@link #head}, as the text spells them. */
  private static String text(Op op, int first, int count) {
    List<Integer> head = head(op);
    return count == 0
        ? ""
        : op.tokens().text(new Range(head.get(first), head.get(first + count - 1) + 1));
  }

  /** The op's tokens before its types, without its braces. */
  private static List<Integer> head(Op op) {
    Tokens tokens = op.tokens();
    List<Integer> head = new ArrayList<>();
    int colon = tokens.find(op.body(), Kind.COLON);
    int end = op.isGeneric() || op.symbol().isPresent() ? 0 : colon < 0 ? op.body().to() : colon;
    for (int token = op.body().from(); token < end && head.size() < LONGEST_VALUE; token++) {
      if (tokens.is(token, Kind.LBRACE)) {
        token = tokens.partner(token);
      } else {
        head.add(token);
      }
    }
    return head;
  }

  /** All names of values, symbols and blocks count as the same. */
  private static String spelling(Op op, int token) {
    Kind kind = op.tokens().kind(token);
    return kind == Kind.VALUE || kind == Kind.SYMBOL || kind == Kind.LABEL
        ? "%"
        : op.tokens().text(token);
  }

  /**
   * Other bounds may make a loop run once or never. That hides a failure and does not explain it.
   */
  private void constantOperands() {
    int count = op.isLoop() ? 0 : Math.min(op.uses().size(), sibling.uses().size());
    for (int i = 0; i < count; i++) {
      int index = i;
      String ours = literal(op, index);
      String theirs = literal(sibling, index);
      if (!ours.isEmpty()
          && !theirs.isEmpty()
          && !ours.equals(theirs)
          && ours.contains(".") == theirs.contains(".")) {
        add(
            "operand " + index,
            0.5,
            "operand "
                + (index + 1)
                + " of "
                + name
                + " is "
                + TwinRule.code(theirs)
                + " for "
                + TwinRule.code(ours),
            each -> literal(each, index).equals(ours) ? feed(each, index, theirs) : Map.of());
      }
    }
  }

  private static Optional<Span> literalSpan(Op op, int operand) {
    return op.uses().stream()
        .skip(operand)
        .limit(1)
        .flatMap(use -> Stream.ofNullable(use.value().producer()))
        .findFirst()
        .flatMap(Constants::literal)
        .map(Located::span);
  }

  /** The number that fills a constant operand, or the empty string. */
  private static String literal(Op op, int operand) {
    return literalSpan(op, operand).map(op.tokens()::text).orElse("");
  }

  /**
   * Gives one operand a copy of its constant with another number, as other ops may use the old one.
   */
  private static Map<Span, String> feed(Op op, int operand, String number) {
    Tokens tokens = op.tokens();
    Use use = op.uses().get(operand);
    Op constant = requireNonNull(use.value().producer());
    Span old = literalSpan(op, operand).orElseThrow();
    String fresh = "%twin_" + op.id();
    String copy =
        tokens.text(new Span(tokens.start(constant.nameToken()), old.start()))
            + number
            + tokens.text(new Span(old.end(), constant.span().end()));
    int start = op.span().start();
    return Map.of(
        new Span(start, start),
        fresh + " = " + copy + tokens.newline() + tokens.indentation(op.range().from()),
        tokens.span(Range.of(use.token())),
        fresh);
  }

  /** The one op in which two small regions differ, such as the combiner of a reduction. */
  private void nestedOps() {
    List<String> ours = children(op).stream().map(Op::name).toList();
    List<String> theirs = children(sibling).stream().map(Op::name).toList();
    int[] unlike =
        IntStream.range(
                0, ours.size() == theirs.size() && ours.size() <= MOST_NESTED ? ours.size() : 0)
            .filter(i -> !ours.get(i).equals(theirs.get(i)))
            .toArray();
    if (unlike.length != 1) {
      return;
    }
    String from = ours.get(unlike[0]);
    String to = theirs.get(unlike[0]);
    add(
        from,
        1,
        name + " holds " + TwinRule.code(to) + " for " + TwinRule.code(from),
        each ->
            children(each).stream()
                .filter(child -> child.name().equals(from))
                .collect(
                    Collectors.toMap(
                        child -> each.tokens().span(Range.of(child.nameToken())),
                        child -> child.isGeneric() ? '"' + to + '"' : to)));
  }

  private static List<Op> children(Op op) {
    return op.blocks().flatMap(block -> block.ops().stream()).toList();
  }
}
