package dev.irreduce.reducer.internal.edit;

import dev.irreduce.parser.internal.analysis.ShapedType;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.StandIn;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Template;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.Literals;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the op for a stand-in, such as a zero of some type, using only dialects that the input
 * uses.
 */
final class Spellings {

  private final List<Template> templates = new ArrayList<>();

  /** Whether the input is in generic syntax throughout, as a printer's flag makes it. */
  final boolean inputIsGeneric;

  Spellings(Program input) {
    inputIsGeneric = input.ops().stream().allMatch(Op::isGeneric);
    Set<String> dialects = new HashSet<>(Set.of(input.facts().topLevelDialect()));
    input.opCounts().keySet().forEach(name -> dialects.add(FactTable.dialectOf(name)));
    input.facts().templates().stream()
        .filter(template -> dialects.contains(template.dialect()))
        .forEach(templates::add);
    Types types = new Types(input);
    input.ops().stream().flatMap(op -> copied(op, types).stream()).limit(4).forEach(templates::add);
  }

  /**
   * Makes templates by copying a dense constant of the input, which works for dialects without
   * facts.
   */
  private static List<Template> copied(Op op, Types types) {
    if (op.results().size() != 1
        || !op.uses().isEmpty()
        || !op.regions().isEmpty()
        || op.body().size() > 64
        || (op.facts().isKnown() && !op.has(Trait.CONSTANT))) {
      return List.of();
    }
    Tokens tokens = op.tokens();
    int dense =
        IntStream.range(op.body().from(), op.body().to())
            .filter(token -> Literals.denseAt(tokens, token).isPresent())
            .findFirst()
            .orElse(-1);
    ValueType type = dense < 0 ? null : types.of(op.results().get(0));
    ShapedType shaped = type == null ? null : ShapedType.parse(type.key()).orElse(null);
    if (type == null || shaped == null) {
      return List.of();
    }
    String before = tokens.text(new Range(op.nameToken(), dense + 2));
    String after =
        tokens
            .text(new Range(tokens.partner(dense + 1), op.body().to()))
            .replace(type.text(), "$type");
    String shape = Pattern.quote(shaped.name()) + "<(\\d+x)*";
    Pattern integers = Pattern.compile(shape + "([su]?i\\d+|index)>");
    Pattern floats = Pattern.compile(shape + "b?f\\d+\\w*>");
    return List.of(
        new Template("", Template.Purpose.ZERO, integers, before + "0" + after),
        new Template("", Template.Purpose.ONE, integers, before + "1" + after),
        new Template("", Template.Purpose.ZERO, floats, before + "0.0" + after),
        new Template("", Template.Purpose.ONE, floats, before + "1.0" + after));
  }

  /** The op that makes such a value, possibly with {@link StandIn#ARGUMENT} in it; or null. */
  @Nullable String spell(Template.Purpose purpose, ValueType type, Types types) {
    for (Template template : templates) {
      if (template.purpose() == purpose && template.type().matcher(type.key()).matches()) {
        return template
            .text()
            .replace("$type", type.text())
            .replace("$element", element(type, types));
      }
    }
    return null;
  }

  static String element(ValueType type, Types types) {
    return ShapedType.parse(types.resolved(type.text()))
        .map(ShapedType::element)
        .orElse(type.text());
  }
}
