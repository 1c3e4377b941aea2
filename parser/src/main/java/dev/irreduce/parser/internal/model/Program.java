package dev.irreduce.parser.internal.model;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.Problem;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.syntax.Fault;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A file of MLIR text and its structure. It keeps the bytes it was read from, so printing it back
 * is {@code source().bytes()}. An edit gives a new program.
 */
public final class Program {
  /** How a comment that splits a file into independent chunks starts. */
  public static final String CHUNK_SEPARATOR = "// -----";

  private final Source source;
  private final FactTable facts;
  private final Tokens tokens;
  private final List<Fault> faults = new ArrayList<>();
  private List<Region> chunks = List.of();
  private List<Op> ops = List.of();
  private List<Value> values = List.of();
  private List<Alias> aliases = List.of();
  private List<Range> metadata = List.of();
  private IntObjectHashMap<Alias> aliasByUse = new IntObjectHashMap<>();
  private int shadowings;
  private int nextOrigin;

  private Program(Source source, FactTable facts) {
    this.source = source;
    this.facts = facts;
    tokens = new Tokens(source.raw());
    tokens.fault().ifPresent(faults::add);
    if (faults.isEmpty()) {
      try {
        build();
      } catch (Malformed malformed) {
        faults.add(malformed.fault);
      }
    }
    faults.sort(Comparator.comparingInt(Fault::offset));
    nextOrigin = ops.size();
  }

  private Program(Program other, FactTable facts) {
    this.facts = facts;
    source = other.source;
    tokens = other.tokens;
    faults.addAll(other.faults);
    chunks = other.chunks;
    ops = other.ops;
    values = other.values;
    aliases = other.aliases;
    metadata = other.metadata;
    aliasByUse = other.aliasByUse;
    shadowings = other.shadowings;
    nextOrigin = other.nextOrigin;
  }

  /**
   * This program with a file of guesses added to its facts. Guesses do not change how text parses,
   * so it is not parsed again: the result takes over the ops, and this program must not be used any
   * more.
   */
  public Program guessing(Source guesses) {
    if (guesses.raw().isEmpty()) {
      return this;
    }
    FactTable more = facts.plus(guesses);
    ops.forEach(op -> op.facts = more.of(op.name));
    return new Program(this, more);
  }

  /**
   * Parses well-formed text.
   *
   * @throws ParseException for the first problem
   */
  public static Program parse(Source source, FactTable facts) {
    Program program = read(source, facts);
    if (!program.faults.isEmpty()) {
      throw new ParseException(program.problems(1).get(0));
    }
    return program;
  }

  /** Parses well-formed text with the bundled facts. */
  public static Program parse(String name, String text) {
    return parse(Source.of(name, text), FactTable.bundled());
  }

  /** Reads any text. What is wrong with it is in {@link #problems}. */
  public static Program read(Source source, FactTable facts) {
    return new Program(source, facts);
  }

  private void build() {
    TreeBuilder tree = new TreeBuilder(tokens, facts);
    tree.build();
    new SymbolResolver(tokens).resolve(tree.ops);
    ValueResolver names = new ValueResolver(tokens);
    tree.chunks.forEach(names::resolve);
    AliasResolver aliasNames = new AliasResolver(tokens);
    aliasNames.resolve(tree.chunks, tree.aliases);

    chunks = List.copyOf(tree.chunks);
    ops = List.copyOf(tree.ops);
    metadata = List.copyOf(tree.metadata);
    values = List.copyOf(names.values);
    shadowings = names.shadowings;
    aliases = List.copyOf(aliasNames.aliases);
    aliasByUse = aliasNames.byUse;
    faults.addAll(names.faults);
    faults.addAll(aliasNames.faults);
    freeze();
  }

  private void freeze() {
    for (Value value : values) {
      value.uses = List.copyOf(value.uses);
    }
    for (Op op : ops) {
      op.symbolUses = List.copyOf(op.symbolUses);
      op.referrers = List.copyOf(op.referrers);
      for (int i = 0; i < op.regions.size(); i++) {
        for (Block block : op.regions.get(i).blocks) {
          block.arguments = List.copyOf(block.arguments);
          block.predecessors = List.copyOf(block.predecessors);
        }
      }
    }
  }

  /**
   * Reads an edited copy of this program.
   *
   * @param raw the new text, as for {@link Source#raw}
   * @param oldOffset for a byte of the new text, where it was in this one, or -1 if it is new
   */
  public Program derive(String raw, IntUnaryOperator oldOffset) {
    Program edited = new Program(source.withRaw(raw), facts);
    edited.nextOrigin = nextOrigin;
    int expected = 0;
    for (Op op : edited.ops) {
      int offset = oldOffset.applyAsInt(edited.tokens.start(op.nameToken));
      // Most ops still follow the op that they followed before.
      boolean follows =
          expected < ops.size() && tokens.start(ops.get(expected).nameToken) == offset;
      Op old = follows ? ops.get(expected) : offset < 0 ? null : opAt(offset).orElse(null);
      expected = old == null ? expected : old.id + 1;
      op.origin =
          old != null && tokens.start(old.nameToken) == offset ? old.origin : edited.nextOrigin++;
    }
    return edited;
  }

  /**
   * Parses this program again on request. To save memory, it holds only the text and the origins.
   */
  public Supplier<Program> shelved() {
    Source text = source;
    FactTable known = facts;
    int[] origins = ops.stream().mapToInt(Op::origin).toArray();
    int next = nextOrigin;
    return () -> {
      Program program = new Program(text, known);
      program.ops.forEach(op -> op.origin = origins[op.id]);
      program.nextOrigin = next;
      return program;
    };
  }

  public Source source() {
    return source;
  }

  public FactTable facts() {
    return facts;
  }

  public Tokens tokens() {
    return tokens;
  }

  /** Whether ops could be told apart. If not, the program is only tokens. */
  public boolean isStructured() {
    return !chunks.isEmpty();
  }

  /** The first few things that are wrong with the text, in its order. */
  public List<Problem> problems(int limit) {
    return faults.stream()
        .limit(limit)
        .map(fault -> source.problem(fault.offset(), fault.message()))
        .toList();
  }

  /** Everything that is wrong with the text. */
  public List<Fault> faults() {
    return Collections.unmodifiableList(faults);
  }

  /** How many definitions hide a name that is already visible. */
  public int shadowings() {
    return shadowings;
  }

  /** The top level of each part between {@code // -----} lines. */
  public List<Region> chunks() {
    return chunks;
  }

  /** Every op, in the order of the text. */
  public List<Op> ops() {
    return ops;
  }

  public List<Value> values() {
    return values;
  }

  public List<Alias> aliases() {
    return aliases;
  }

  /** The alias that this token refers to, if any. */
  public @Nullable Alias aliasAt(int token) {
    return aliasByUse.get(token);
  }

  /** The sections that hold resources and reproducer settings, with their brackets. */
  public List<Range> metadata() {
    return metadata;
  }

  /** The innermost op whose text holds this byte, or the white space before it. */
  public Optional<Op> opAt(int offset) {
    int token = tokens.at(offset);
    int started = Lists.countWhile(ops, each -> each.from <= token);
    Op op = started == 0 ? null : ops.get(started - 1);
    while (op != null && op.to <= token) {
      op = op.parent();
    }
    return Optional.ofNullable(op);
  }

  /** How often each op name occurs, by name. */
  public SortedMap<String, Integer> opCounts() {
    SortedMap<String, Integer> counts = new TreeMap<>();
    ObjectIntHashMap<String> byRawName = new ObjectIntHashMap<>();
    ops.forEach(op -> byRawName.addToValue(op.name, 1));
    byRawName.forEachKeyValue(
        (name, count) -> counts.merge(Source.decode(name), count, Integer::sum));
    return counts;
  }
}
