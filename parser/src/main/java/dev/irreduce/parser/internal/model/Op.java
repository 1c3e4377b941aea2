package dev.irreduce.parser.internal.model;

import dev.irreduce.parser.Located;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.facts.OpFacts;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.TypedReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One operation. It belongs to one {@link Program} and does not change once that is parsed. */
public final class Op {
  /** With more tokens and referrers than this, reading an op costs more than keeping the answer. */
  private static final int LONG = 256;

  final Block block;
  final String name;
  OpFacts facts;
  final int from;
  final int nameToken;
  int to;
  int id;
  int lastNestedId;
  int origin;
  int symbolToken = -1;
  @Nullable String symbol;
  List<Value> results = List.of();
  List<Value> declared = List.of();
  List<Use> uses = List.of();
  List<Region> regions = List.of();
  List<Successor> successors = List.of();
  List<SymbolUse> symbolUses = List.of();
  List<SymbolUse> referrers = List.of();
  private volatile @Nullable Map<Question, Optional<?>> answers;

  private record Question(String what, Object about) {}

  Op(Block block, String name, OpFacts facts, int from, int nameToken) {
    this.block = block;
    this.name = name;
    this.facts = facts;
    this.from = from;
    this.nameToken = nameToken;
  }

  /** The position in {@link Program#ops}, which is the order of the text. */
  public int id() {
    return id;
  }

  /** Ops nested in this one have the ids after its own, up to and including this. */
  public int lastNestedId() {
    return lastNestedId;
  }

  /** Identifies the op across edits: its id in the input, or a larger number if an edit made it. */
  public int origin() {
    return origin;
  }

  /** The name, with the dialect prefix restored where the text omits it and the facts know it. */
  public String name() {
    return name;
  }

  public boolean isGeneric() {
    return tokens().is(nameToken, Kind.STRING);
  }

  /** The results that the text names. */
  public List<Value> results() {
    return results;
  }

  /** The values that the op's own text declares, such as function arguments and loop variables. */
  public List<Value> declared() {
    return declared;
  }

  /** The values read by the op itself, not by its regions, in the order of the text. */
  public List<Use> uses() {
    return uses;
  }

  /** The uses among these tokens. */
  public List<Use> usesIn(Range range) {
    return uses.subList(usesBefore(range.from()), usesBefore(range.to()));
  }

  private int usesBefore(int token) {
    return Lists.countWhile(uses, use -> use.token() < token);
  }

  /** The first region that opens after this token, or null. */
  public @Nullable Region regionAfter(int token) {
    int index = regions.isEmpty() ? 0 : Lists.countWhile(regions, region -> region.open <= token);
    return index < regions.size() ? regions.get(index) : null;
  }

  public List<Region> regions() {
    return regions;
  }

  /** The blocks of all its regions. */
  public Stream<Block> blocks() {
    return regions.stream().flatMap(region -> region.blocks.stream());
  }

  public List<Successor> successors() {
    return successors;
  }

  /** The symbol that this op defines, without its sigil. */
  public Optional<String> symbol() {
    return Optional.ofNullable(symbol);
  }

  /** The symbols that this op names. */
  public List<SymbolUse> symbolUses() {
    return symbolUses;
  }

  /** The places that name this op's symbol. */
  public List<SymbolUse> referrers() {
    return referrers;
  }

  public Block block() {
    return block;
  }

  /** The op around this one, or null at the top of the file. */
  public @Nullable Op parent() {
    return block.region.owner;
  }

  /** Whether the other op is this one or lies in its regions. */
  public boolean contains(Op other) {
    return id <= other.id && other.id <= lastNestedId;
  }

  public Span span() {
    return tokens().span(range());
  }

  /** The text of the trailing {@code loc(...)}, if there is one. */
  public Optional<String> location() {
    int start = bodyEnd();
    return start == to
        ? Optional.empty()
        : Optional.of(Source.decode(tokens().text(new Range(start, to))));
  }

  /** The op's own text, with each region shown as empty braces. */
  public String header() {
    StringBuilder text = new StringBuilder();
    int at = span().start();
    for (Region region : regions) {
      text.append(tokens().text(), at, tokens().start(region.open)).append("{}");
      at = tokens().end(region.close);
    }
    return Source.decode(text.append(tokens().text(), at, span().end()).toString());
  }

  public boolean has(Trait trait) {
    return facts.has(trait);
  }

  /** Whether it has a trait, or is guessed to. A tag must not depend on the answer. */
  public boolean seems(Trait trait) {
    return has(trait) || facts.guessed().has(trait);
  }

  /** Whether it runs a region again and again, in any way that the facts know. */
  public boolean isLoop() {
    return has(Trait.LOOP)
        || has(Trait.WHILE)
        || has(Trait.REPEATS)
        || facts.setting(Setting.INDUCTION).isPresent();
  }

  public OpFacts facts() {
    return facts;
  }

  public Tokens tokens() {
    return block.region.tokens;
  }

  /** All tokens, from the first result to the location. */
  public Range range() {
    return new Range(from, to);
  }

  /** The tokens between the name and the location. */
  public Range body() {
    return new Range(nameToken + 1, bodyEnd());
  }

  public int nameToken() {
    return nameToken;
  }

  /** The token that spells {@link #symbol}, or -1. */
  public int symbolToken() {
    return symbolToken;
  }

  /** Visits the tokens of {@link #body} at any bracket depth, but not those of the regions. */
  public void forEachOwnToken(IntConsumer action) {
    int next = 0;
    for (int token = nameToken + 1, end = bodyEnd(); token < end; token++) {
      if (next < regions.size() && regions.get(next).open == token) {
        token = regions.get(next++).close;
      } else {
        action.accept(token);
      }
    }
  }

  /** The types in {@link #body} at any depth, but not those in the regions. */
  public List<Located<Type>> types() {
    List<Located<Type>> types = new ArrayList<>();
    int at = nameToken + 1;
    for (Region region : regions) {
      types.addAll(TypedReader.typesIn(tokens(), new Range(at, region.open)));
      at = region.close + 1;
    }
    types.addAll(TypedReader.typesIn(tokens(), new Range(at, bodyEnd())));
    return List.copyOf(types);
  }

  /**
   * Reads something from the op's text, and for a long op does that only once. Otherwise, asking
   * for the type of each of 10,000 operands would split the list of types 10,000 times.
   *
   * @param what names the question; together with {@code about}, it must decide the answer
   */
  @SuppressWarnings({"unchecked", "NullAway"}) // The answer is one that this reader gave.
  public <T extends @Nullable Object> T readOnce(String what, Object about, Supplier<T> reader) {
    if (to - from + referrers.size() <= LONG) {
      return reader.get();
    }
    Map<Question, Optional<?>> known = answers;
    if (known == null) {
      known = new ConcurrentHashMap<>();
      answers = known;
    }
    // One reader may call another, which computeIfAbsent does not allow.
    Question question = new Question(what, about);
    Optional<?> answer = known.get(question);
    if (answer == null) {
      answer = Optional.ofNullable(reader.get());
      known.put(question, answer);
    }
    return (T) answer.orElse(null);
  }

  /** The same for a question about the whole op. */
  public <T extends @Nullable Object> T readOnce(String what, Supplier<T> reader) {
    return readOnce(what, this, reader);
  }

  private int bodyEnd() {
    int start = tokens().partner(to - 1) - 1;
    return start > nameToken && tokens().isLocation(start) ? start : to;
  }

  @Override
  public String toString() {
    return results.isEmpty()
        ? name + (symbol == null ? "" : " @" + Source.decode(symbol))
        : results.get(0).groupName() + " = " + name;
  }
}
