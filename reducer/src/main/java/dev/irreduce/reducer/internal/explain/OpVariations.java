package dev.irreduce.reducer.internal.explain;

import static java.util.stream.Collectors.groupingBy;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.explain.Variation.Topic;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** Replaces an op by a sibling or by what is in it, or deletes it. */
final class OpVariations {
  private OpVariations() {}

  static void addTo(Variations into) {
    Map<String, List<Edit>> unwrappings =
        into.editsOf("unwrap-regions").stream().collect(groupingBy(Edit::target));
    Map<String, List<Edit>> deletions =
        into.editsOf("delete-ops").stream().collect(groupingBy(Edit::target));
    for (Op op : into.workingOps()) {
      if (op.has(Trait.TERMINATOR)) {
        continue;
      }
      Topic topic = new Topic("The op " + into.nameOf(op), op.has(Trait.CONSTANT) ? 0.5 : 0, 0.6);
      List<Edit> deletion = deletions.getOrDefault(Edit.nameOf(op), List.of());
      for (Edit edit : unwrappings.getOrDefault(Edit.nameOf(op), List.of())) {
        // The pass numbers its edits by the region that stays. Its other edits drop a region.
        if (edit.variant().matches("\\d+")) {
          String region = op.regions().size() == 1 ? "its region" : "region " + edit.variant();
          into.add(topic, "with the contents of " + region + " in its place", edit.changes());
        }
      }
      if (op.has(Trait.CONSTANT)) {
        otherConstants(into, topic, op);
      }
      for (String name : into.repertoire.siblingsOf(op)) {
        String spelling = op.isGeneric() ? '"' + name + '"' : name;
        into.add(topic, "with " + Variations.quote(name), into.replace(op.nameToken(), spelling));
      }
      if (!deletion.isEmpty()) {
        into.add(new Topic(topic.subject(), 0.3, 1), "without it", deletion.get(0).changes());
        otherUsers(into, topic, op);
      }
    }
  }

  /** The same number from the constant op of another dialect. */
  private static void otherConstants(Variations into, Topic topic, Op op) {
    String number = Constants.number(op).map(BigDecimal::toPlainString).orElse(null);
    if (number == null || op.results().size() != 1) {
      return;
    }
    Span whole = into.tokens.span(new Range(op.nameToken(), op.body().to()));
    for (String constant : into.repertoire.constants(into.context, op.results().get(0), number)) {
      String name = new Tokens(constant).unquoted(0);
      if (!name.equals(op.name())) {
        into.add(topic, "with " + Variations.quote(name), Change.replace(whole, constant));
      }
    }
  }

  /** For an op whose results are unused: ops with another syntax that use one of its operands. */
  private static void otherUsers(Variations into, Topic topic, Op op) {
    for (Use use : op.uses()) {
      SurroundingVariations.usersOf(into, use.value())
          .forEach(
              (name, user) -> {
                if (!name.equals(op.name())) {
                  into.add(
                      topic,
                      "with " + Variations.quote(name),
                      new Change.Overwrite(op.span(), user));
                }
              });
    }
  }
}
