package dev.irreduce.reducer.internal.explain;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.facts.Alternative;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.explain.Variation.Topic;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds ops: a user for a result, an unrelated op of another dialect, or a function around all. */
final class SurroundingVariations {
  private SurroundingVariations() {}

  static void addTo(Variations into) {
    List<Op> ops = into.workingOps().stream().filter(op -> op.symbol().isEmpty()).toList();
    if (ops.isEmpty()) {
      return;
    }
    for (Op op : ops) {
      for (Value result : op.results()) {
        Topic topic = new Topic("The users of " + into.nameOf(op), 0.7, 1.5);
        usersOf(into, result)
            .forEach(
                (name, user) ->
                    into.add(
                        topic, "with an added " + Variations.quote(name), into.after(op, user)));
      }
    }
    Set<String> dialects =
        into.program.opCounts().keySet().stream().map(FactTable::dialectOf).collect(toSet());
    Topic others = new Topic("An unrelated op of another dialect", 0.7, 1);
    for (Alternative each : into.repertoire.alternatives(Alternative.Aspect.NEIGHBOUR)) {
      if (!dialects.contains(each.dialect())) {
        into.add(
            others,
            "with " + Variations.quote(new Tokens(each.text()).unquoted(0)),
            into.before(ops.get(0), List.of(each.text())));
      }
    }
    inAFunction(into, ops.get(0).block().ops());
  }

  /** The ops that the facts offer as users of a value, by name. */
  static Map<String, String> usersOf(Variations into, Value value) {
    Map<String, String> users = new LinkedHashMap<>();
    ValueType type = into.typeOf(value).orElse(null);
    for (Alternative each : into.repertoire.alternatives(Alternative.Aspect.USER)) {
      if (type != null && each.pattern().matcher(type.key()).matches()) {
        List<Type.Dimension> shape =
            type.parsed() instanceof Type.Shaped shaped ? shaped.dimensions() : List.of();
        users.putIfAbsent(
            new Tokens(each.text()).unquoted(0),
            each.text()
                .replace("$zeros", String.join(", ", Collections.nCopies(shape.size(), "0")))
                .replace("$ones", String.join(", ", Collections.nCopies(shape.size(), "1")))
                .replace("$sizes", shape.stream().map(d -> "" + d.size()).collect(joining(", ")))
                .replace("$value", value.name())
                .replace("$type", type.text()));
      }
    }
    return users;
  }

  private static void inAFunction(Variations into, List<Op> ops) {
    Op parent = ops.get(0).parent();
    FactTable facts = into.program.facts();
    String function = facts.first(FactTable.Word.HOST_FUNCTION).orElse(null);
    if (function == null
        || !into.repertoire.allows(FactTable.dialectOf(function))
        || (parent != null && !parent.has(Trait.MODULE))
        || ops.stream().anyMatch(op -> op.symbol().isPresent())) {
      return;
    }
    String exit = facts.of(function).setting(Setting.RETURNS).orElse("");
    String label = "with a " + Variations.quote(function) + " around them";
    into.add(
        new Topic("The ops outside any function", 0.7, 1),
        label,
        label,
        List.of(
            into.before(ops.get(0), List.of(function + " @f() {")),
            into.after(ops.get(ops.size() - 1), exit + into.tokens.newline() + "}")),
        (next, verdict) -> {
          if (verdict == Verdict.SURVIVES) {
            OperandVariations.addArguments(next);
          }
        });
  }
}
