package dev.irreduce.parser.internal.facts;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.Facts;
import dev.irreduce.parser.internal.syntax.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The contents of a set of facts files. */
public final class FactTable implements Facts {
  private static final FactTable NONE =
      FactsReader.read(new FactTable(), List.of(resource("syntax")));
  private static final FactTable BUNDLED =
      FactsReader.read(
          NONE,
          resource("index")
              .text()
              .lines()
              .filter(line -> !line.startsWith("#"))
              .map(FactTable::resource)
              .toList());

  /** By op name, or by {@code dialect.*}. */
  final Map<String, OpFacts> ops = new HashMap<>();

  /** What {@code guess} statements say, by op name. */
  final Map<String, OpFacts> guesses = new HashMap<>();

  /** For each op with a guess: its stated facts, with the guess attached. */
  private final Map<String, OpFacts> withGuesses = new HashMap<>();

  final List<Template> guessedTemplates = new ArrayList<>();
  final Map<Word, Set<String>> words = new EnumMap<>(Word.class);
  final List<Template> templates = new ArrayList<>();
  final List<Pattern> addressTypes = new ArrayList<>();
  final List<Alternative> alternatives = new ArrayList<>();

  /** The lists of words that a facts file can add to. */
  public enum Word {
    /** Continues an op when it starts a line. */
    CLAUSE,
    /** Starts an op when it starts a line. */
    BARE_OP,
    /** An optional keyword. */
    FLAG,
    /** A dialect's type with parameters that may be written without its prefix. */
    BARE_TYPE,
    /** An attribute whose number does not change when a dimension of the same size does. */
    NOT_A_SIZE,
    /** The name of a function that a runner calls, so that its signature is fixed. */
    ENTRY_POINT,
    /** The name of a library function that only prints its arguments. */
    PRINTER,
    /** The dialect of ops without a prefix, in any region. */
    TOP_LEVEL,
    /** The function op for code that is moved out of something else. */
    HOST_FUNCTION
  }

  private FactTable() {}

  public static FactTable bundled() {
    return BUNDLED;
  }

  public static FactTable none() {
    return NONE;
  }

  private static Source resource(String name) {
    String path = "/dev/irreduce/parser/facts/" + name + ".facts";
    try (InputStream in = requireNonNull(FactTable.class.getResourceAsStream(path), path)) {
      return Source.of(name + ".facts", in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public FactTable plus(String name, String text) {
    return plus(Source.of(name, text));
  }

  @Override
  public FactTable plus(Path file) throws IOException {
    return plus(Source.read(file));
  }

  public FactTable plus(Source file) {
    return FactsReader.read(this, List.of(file));
  }

  @Override
  public Set<String> traits(String op) {
    return FactsWriter.traits(of(op).traits);
  }

  @Override
  public Map<String, String> settings(String op) {
    return FactsWriter.settings(of(op));
  }

  @Override
  public String text() {
    return FactsWriter.write(this);
  }

  FactTable copy() {
    FactTable copy = new FactTable();
    copy.ops.putAll(ops);
    copy.guesses.putAll(guesses);
    copy.guessedTemplates.addAll(guessedTemplates);
    words.forEach((kind, set) -> copy.words.put(kind, new LinkedHashSet<>(set)));
    copy.templates.addAll(templates);
    copy.addressTypes.addAll(addressTypes);
    copy.alternatives.addAll(alternatives);
    return copy;
  }

  /** Attaches the guesses, once all files are read. An op that a file names has none. */
  void attachGuesses() {
    guesses.forEach(
        (op, guessed) -> {
          if (!lists(op)) {
            withGuesses.put(op, stated(op).guessing(guessed));
          }
        });
  }

  public boolean hasGuesses() {
    return !withGuesses.isEmpty();
  }

  public OpFacts of(String op) {
    OpFacts facts = withGuesses.get(op);
    return facts != null ? facts : stated(op);
  }

  OpFacts stated(String op) {
    OpFacts facts = ops.get(op);
    return facts != null ? facts : ops.getOrDefault(dialectOf(op) + ".*", OpFacts.UNKNOWN);
  }

  /** The part of an op name before its first dot; empty if there is none. */
  public static String dialectOf(String op) {
    return op.substring(0, Math.max(op.indexOf('.'), 0));
  }

  public boolean lists(String op) {
    return ops.containsKey(op);
  }

  public boolean isClause(String word) {
    return has(Word.CLAUSE, word);
  }

  public boolean isBareOp(String word) {
    return has(Word.BARE_OP, word);
  }

  public boolean has(Word kind, String word) {
    return words.getOrDefault(kind, Set.of()).contains(word);
  }

  public Optional<String> first(Word kind) {
    return words.getOrDefault(kind, Set.of()).stream().findFirst();
  }

  /**
   * The function op for code that is moved out of something else. A guessed one comes first, as it
   * is from the input, whose compiler may not know the stated one.
   */
  public Optional<String> hostFunction() {
    return withGuesses.keySet().stream()
        .filter(op -> op.endsWith(".func") && of(op).likely(Setting.RETURNS).isPresent())
        .sorted()
        .findFirst()
        .or(() -> first(Word.HOST_FUNCTION));
  }

  public String topLevelDialect() {
    return first(Word.TOP_LEVEL).orElse("");
  }

  /** Restores the dialect prefix that a custom op's name may omit. */
  public String qualify(String name, String defaultDialect) {
    if (name.indexOf('.') >= 0) {
      return name;
    }
    String top = topLevelDialect();
    if (lists(defaultDialect + "." + name)) {
      return defaultDialect + "." + name;
    }
    if (lists(top + "." + name)) {
      return top + "." + name;
    }
    return defaultDialect.isEmpty() || defaultDialect.equals(top)
        ? name
        : defaultDialect + "." + name;
  }

  /** Stand-ins, those of later files first and guessed ones last. */
  public List<Template> templates() {
    return Stream.concat(templates.stream(), guessedTemplates.stream()).toList();
  }

  /** The alternatives for one aspect, those of later files first. */
  public List<Alternative> alternatives(Alternative.Aspect aspect) {
    return alternatives.stream().filter(each -> each.aspect() == aspect).toList();
  }

  /** Whether values of this type select memory, so that changing one may make an access invalid. */
  public boolean isAddressType(String type) {
    return addressTypes.stream().anyMatch(pattern -> pattern.matcher(type).matches());
  }
}
