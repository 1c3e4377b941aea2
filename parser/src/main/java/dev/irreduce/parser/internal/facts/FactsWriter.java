package dev.irreduce.parser.internal.facts;

import dev.irreduce.parser.internal.syntax.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Writes facts in the format that {@link FactsReader} reads. */
final class FactsWriter {
  private final List<String> lines = new ArrayList<>();
  private String dialect = "";

  private FactsWriter() {}

  static String write(FactTable table) {
    FactsWriter writer = new FactsWriter();
    table.words.forEach(
        (kind, words) -> writer.lines.add(spelling(kind) + " " + String.join(" ", words)));
    table.addressTypes.forEach(pattern -> writer.lines.add("address-type " + pattern));
    // An op starts from its dialect's facts when it is read, so those come last.
    table.ops.keySet().stream()
        .sorted(Comparator.comparing((String op) -> op.endsWith(".*")).thenComparing(op -> op))
        .forEach(op -> writer.describe("op ", op, table.of(op)));
    new TreeMap<>(table.guesses).forEach((op, facts) -> writer.describe("guess op ", op, facts));
    table.templates.forEach(template -> writer.describe("stand-in ", template));
    table.guessedTemplates.forEach(template -> writer.describe("guess stand-in ", template));
    for (Alternative each : table.alternatives) {
      writer.add(
          each.dialect(),
          "vary " + spelling(each.aspect()) + " " + each.pattern() + " => " + each.text());
    }
    return Source.decode(String.join("\n", writer.lines)) + "\n";
  }

  private void describe(String statement, Template template) {
    add(
        template.dialect(),
        statement
            + spelling(template.purpose())
            + " "
            + template.type()
            + " => "
            + template.text());
  }

  private void describe(String statement, String op, OpFacts facts) {
    String prefix = FactTable.dialectOf(op);
    String name = op.substring(prefix.length() + 1);
    List<String> words = new ArrayList<>(traits(facts.traits));
    facts.settings.forEach(
        (setting, value) -> {
          if (setting != Setting.SYNTAX) {
            words.add(spelling(setting) + "=" + value);
          }
        });
    add(prefix, statement + name + " : " + String.join(" ", words));
    // Some traits imply or cancel others. A second statement undoes that, as for a pure function.
    if (!OpFacts.UNKNOWN.with(facts.traits, Map.of(), true).traits.equals(facts.traits)) {
      Set<Trait> again = EnumSet.copyOf(facts.traits);
      again.removeIf(trait -> trait != Trait.WHOLE && !OpFacts.EFFECT_KINDS.contains(trait));
      add(prefix, statement + name + " : " + String.join(" ", traits(again)));
    }
    facts
        .setting(Setting.SYNTAX)
        .ifPresent(syntax -> add(prefix, "syntax " + name + " => " + syntax));
  }

  private void add(String ofDialect, String statement) {
    if (!dialect.equals(ofDialect)) {
      dialect = ofDialect;
      lines.add("\ndialect " + dialect);
    }
    lines.add(statement.strip());
  }

  static Set<String> traits(Set<Trait> traits) {
    return Collections.unmodifiableSet(
        new TreeSet<>(traits.stream().map(FactsWriter::spelling).toList()));
  }

  static Map<String, String> settings(OpFacts facts) {
    Map<String, String> all = new TreeMap<>();
    facts.settings.forEach((setting, value) -> all.put(spelling(setting), Source.decode(value)));
    return Collections.unmodifiableMap(all);
  }

  static String spelling(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
