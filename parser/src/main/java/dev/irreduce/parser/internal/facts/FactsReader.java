package dev.irreduce.parser.internal.facts;

import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Reads the facts format of docs/facts.md. */
final class FactsReader {
  private static final Pattern FIELD = Pattern.compile("\\S+");
  private static final Pattern ANYTHING = Pattern.compile(".*");

  /** Each enum's constants by spelling. Spelling them anew for each word slowed start-up. */
  private static final Map<Class<?>, Map<String, Enum<?>>> SPELLINGS = new ConcurrentHashMap<>();

  private final FactTable table;
  private final Source source;
  private final List<Template> templates = new ArrayList<>();
  private final List<Alternative> alternatives = new ArrayList<>();
  private String dialect = "";
  private int offset;

  private record Field(String text, int offset) {}

  private FactsReader(FactTable table, Source source) {
    this.table = table;
    this.source = source;
  }

  /** The base table with these files added. */
  static FactTable read(FactTable base, List<Source> files) {
    FactTable table = base.copy();
    files.forEach(file -> new FactsReader(table, file).readFile());
    table.attachGuesses();
    return table;
  }

  private void readFile() {
    List<Field> statement = new ArrayList<>();
    String raw = source.raw();
    for (int start = Source.textStart(raw); start < raw.length(); ) {
      int newline = raw.indexOf('\n', start);
      int end = newline < 0 ? raw.length() : newline;
      Matcher field = FIELD.matcher(raw).region(start, end);
      if (field.find() && !field.group().startsWith("#")) {
        if (field.start() == start) {
          readStatement(statement);
          statement.clear();
        }
        do {
          statement.add(new Field(field.group(), field.start()));
        } while (field.find());
      }
      start = end + 1;
    }
    readStatement(statement);
    table.templates.addAll(0, templates);
    table.alternatives.addAll(0, alternatives);
  }

  private void readStatement(List<Field> fields) {
    if (fields.isEmpty()) {
      return;
    }
    try {
      String keyword = take(fields.get(0));
      List<Field> rest = fields.subList(1, fields.size());
      require(!rest.isEmpty(), "'" + keyword + "' needs something after it");
      switch (keyword) {
        case "dialect" -> dialect = take(rest.get(0));
        case "op" -> readOps(rest, false);
        case "guess" -> readGuess(rest);
        case "syntax" -> readSyntax(rest);
        case "stand-in" -> templates.add(readTemplate(rest));
        case "vary" -> alternatives.add(readAlternative(rest));
        case "address-type" ->
            rest.forEach(field -> table.addressTypes.add(Pattern.compile(take(field))));
        default -> {
          FactTable.Word kind =
              constant(
                  FactTable.Word.class,
                  keyword,
                  "statement",
                  "dialect",
                  "op",
                  "guess",
                  "syntax",
                  "stand-in",
                  "vary",
                  "address-type");
          rest.forEach(
              field ->
                  table
                      .words
                      .computeIfAbsent(kind, key -> new LinkedHashSet<>())
                      .add(field.text()));
        }
      }
    } catch (PatternSyntaxException e) {
      throw new ParseException(source.problem(offset, "bad pattern: " + e.getDescription()));
    } catch (IllegalArgumentException e) {
      throw new ParseException(source.problem(offset, String.valueOf(e.getMessage())));
    }
  }

  private void readGuess(List<Field> fields) {
    String keyword = take(fields.get(0));
    List<Field> rest = fields.subList(1, fields.size());
    if (keyword.equals("op")) {
      readOps(rest, true);
      return;
    }
    require(keyword.equals("stand-in"), "expected 'guess op' or 'guess stand-in'");
    Template template = readTemplate(rest);
    require(
        template.purpose() == Template.Purpose.ANY || template.purpose() == Template.Purpose.POISON,
        "a guess cannot promise a value; its purpose is 'any' or 'poison'");
    table.guessedTemplates.add(template);
  }

  private void readOps(List<Field> fields, boolean guess) {
    require(!dialect.isEmpty(), "name the dialect first, with 'dialect NAME'");
    int colon = fields.stream().map(Field::text).toList().indexOf(":");
    require(colon > 0, "expected op names, then ' : ', then their facts");
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    Map<Setting, String> settings = new EnumMap<>(Setting.class);
    for (Field field : fields.subList(colon + 1, fields.size())) {
      String[] parts = take(field).split("=", 2);
      if (parts.length == 1) {
        traits.add(constant(Trait.class, parts[0], "trait"));
      } else {
        Setting setting = constant(Setting.class, parts[0], "setting");
        validate(setting, parts[1]);
        settings.put(setting, parts[1]);
      }
    }
    if (!guess) {
      describe(fields.subList(0, colon), traits, settings);
      return;
    }
    for (Field field : fields.subList(0, colon)) {
      require(!take(field).equals("*"), "a guess must name its ops");
      String name = dialect + "." + field.text();
      table.guesses.put(
          name, table.guesses.getOrDefault(name, OpFacts.UNKNOWN).with(traits, settings, true));
    }
  }

  private void readSyntax(List<Field> fields) {
    require(!dialect.isEmpty(), "name the dialect first, with 'dialect NAME'");
    int arrow = fields.stream().map(Field::text).toList().indexOf("=>");
    require(arrow > 0, "expected 'syntax OP... => TEMPLATE'");
    describe(
        fields.subList(0, arrow),
        Set.of(),
        Map.of(
            Setting.SYNTAX,
            fields.stream().skip(arrow + 1).map(Field::text).collect(joining(" "))));
  }

  private void describe(List<Field> names, Set<Trait> traits, Map<Setting, String> settings) {
    // Most ops of a statement start from the same facts. Sharing the result shortens start-up.
    Map<OpFacts, OpFacts> extended = new HashMap<>();
    for (Field field : names) {
      String name = dialect + "." + field.text();
      OpFacts old = table.stated(name);
      table.ops.put(
          name,
          field.text().equals("*")
              ? old.with(traits, settings, false)
              : extended.computeIfAbsent(old, key -> key.with(traits, settings, true)));
    }
  }

  private static void validate(Setting setting, String value) {
    switch (setting) {
      case RESULT, INDUCTION -> TypeRule.parse(value);
      case NO_ARGUMENT -> Pattern.compile(value);
      case MASK, OTHERWISE, STORED ->
          require(value.matches("\\d{1,4}"), "expected an operand position, counted from 0");
      case SENSITIVE ->
          require(
              value.matches("\\d{1,4}(,\\d{1,4})*"), "expected operand positions, counted from 0");
      default -> require(!value.isEmpty(), "expected a value after '='");
    }
  }

  private Template readTemplate(List<Field> fields) {
    require(!dialect.isEmpty(), "name the dialect first, with 'dialect NAME'");
    require(
        fields.size() > 3 && fields.get(2).text().equals("=>"),
        "expected 'stand-in PURPOSE TYPE-PATTERN => OP'");
    Template.Purpose purpose = constant(Template.Purpose.class, take(fields.get(0)), "purpose");
    Pattern type = Pattern.compile(take(fields.get(1)));
    return new Template(
        dialect, purpose, type, fields.stream().skip(3).map(Field::text).collect(joining(" ")));
  }

  private Alternative readAlternative(List<Field> fields) {
    require(!dialect.isEmpty(), "name the dialect first, with 'dialect NAME'");
    int arrow = fields.stream().map(Field::text).toList().indexOf("=>");
    require(
        (arrow == 1 || arrow == 2) && arrow < fields.size() - 1,
        "expected 'vary ASPECT [PATTERN] => TEXT'");
    return new Alternative(
        dialect,
        constant(Alternative.Aspect.class, take(fields.get(0)), "aspect"),
        arrow == 1 ? ANYTHING : Pattern.compile(take(fields.get(1))),
        fields.stream().skip(arrow + 1).map(Field::text).collect(joining(" ")));
  }

  /** The field's text; later errors point at this field. */
  private String take(Field field) {
    offset = field.offset();
    return field.text();
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new IllegalArgumentException(message);
    }
  }

  static <E extends Enum<E>> E constant(Class<E> type, String word, String what, String... others) {
    Map<String, Enum<?>> constants = SPELLINGS.computeIfAbsent(type, key -> bySpelling(type));
    if (constants.containsKey(word)) {
      return type.cast(constants.get(word));
    }
    List<String> known = new ArrayList<>(List.of(others));
    known.addAll(constants.keySet());
    throw new IllegalArgumentException(
        "unknown " + what + " '" + word + "'; expected one of " + String.join(", ", known));
  }

  private static Map<String, Enum<?>> bySpelling(Class<? extends Enum<?>> type) {
    Map<String, Enum<?>> constants = new LinkedHashMap<>();
    for (Enum<?> constant : type.getEnumConstants()) {
      constants.put(FactsWriter.spelling(constant), constant);
    }
    return constants;
  }
}
