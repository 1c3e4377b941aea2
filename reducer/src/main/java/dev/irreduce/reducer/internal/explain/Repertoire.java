package dev.irreduce.reducer.internal.explain;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Alternative;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Template;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.edit.StandInKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What variants can be made of: the alternatives in the facts, and the ops of the run's input. */
final class Repertoire {
  /** Of each name, this many of the input's ops serve as examples. */
  private static final int EXAMPLES = 200;

  private final FactTable facts;
  private final EditPolicy policy;
  private final Map<String, List<Op>> examples = new LinkedHashMap<>();
  private final Set<String> dialects = new HashSet<>();
  private final boolean anyDialect;

  /**
   * Studies the input.
   *
   * @param anyDialect whether a variant may use a dialect that the input does not. The compiler may
   *     not have it, so that is worthwhile only if a tool screens the variants
   */
  Repertoire(Program input, boolean keepSignatures, boolean anyDialect) {
    this.anyDialect = anyDialect;
    facts = input.facts();
    policy = new EditPolicy(input, EnumSet.allOf(Tag.class), keepSignatures);
    for (Op op : input.ops()) {
      List<Op> named = examples.computeIfAbsent(op.name(), name -> new ArrayList<>());
      if (named.size() < EXAMPLES) {
        named.add(op);
      }
    }
    dialects.add(facts.topLevelDialect());
    examples.keySet().forEach(name -> dialects.add(FactTable.dialectOf(name)));
  }

  EditContext contextOf(Program program) {
    return new EditContext(program, policy);
  }

  boolean allows(String dialect) {
    return anyDialect || dialects.contains(dialect);
  }

  List<Alternative> alternatives(Alternative.Aspect aspect) {
    return facts.alternatives(aspect).stream().filter(each -> allows(each.dialect())).toList();
  }

  /** The input's ops that have this one's name. */
  List<Op> examplesOf(Op op) {
    return examples.getOrDefault(op.name(), List.of());
  }

  /**
   * The names that may fit an op's syntax: those that the facts list with it, and then those of its
   * dialect that the input shows with as many operands, results and regions.
   */
  List<String> siblingsOf(Op op) {
    String prefix = FactTable.dialectOf(op.name()) + ".";
    Stream<String> listed =
        alternatives(Alternative.Aspect.NAME).stream()
            .map(each -> each.words().stream().map((each.dialect() + ".")::concat).toList())
            .filter(names -> names.contains(op.name()))
            .flatMap(List::stream);
    Stream<String> seen =
        examples.values().stream()
            .flatMap(List::stream)
            .filter(other -> other.name().startsWith(prefix) && outline(other).equals(outline(op)))
            .map(Op::name);
    return Stream.concat(listed, seen).distinct().filter(name -> !name.equals(op.name())).toList();
  }

  private static List<Object> outline(Op op) {
    return List.of(
        op.uses().size(),
        op.results().size(),
        op.regions().size(),
        op.has(Trait.CONSTANT),
        op.has(Trait.TERMINATOR),
        op.symbolUses().size());
  }

  /** Ops that make this number with a value's type. Those of the input's dialects come first. */
  List<String> constants(EditContext context, Value like, String number) {
    ValueType type = context.types().of(like);
    if (type == null) {
      return List.of();
    }
    Stream<String> usual =
        Stream.ofNullable(context.standIns().supply(like, StandInKind.ONE))
            .map(supply -> ((Change.Substitute) supply.change()).standIn().definition());
    Stream<String> others =
        facts.templates().stream()
            .filter(each -> each.purpose() == Template.Purpose.ONE && allows(each.dialect()))
            .filter(each -> each.type().matcher(type.key()).matches())
            .sorted(Comparator.comparing(each -> !isUsual(each.dialect())))
            .map(each -> each.text().replace("$type", type.text()));
    return Stream.concat(usual, others)
        .flatMap(one -> respelled(one, number).stream())
        .distinct()
        .toList();
  }

  /** A dialect whose constants serve for all types is likelier to be understood. */
  private boolean isUsual(String dialect) {
    return dialects.contains(dialect)
        || facts.templates().stream()
            .anyMatch(
                each ->
                    each.dialect().equals(dialect)
                        && each.purpose() == Template.Purpose.ONE
                        && each.type().matcher("index").matches());
  }

  private static Optional<String> respelled(String one, String number) {
    if (one.endsWith(" true")) {
      return Optional.ofNullable(Map.of("1", one, "0", one.replace(" true", " false")).get(number));
    }
    return Constants.respell(one, number);
  }
}
