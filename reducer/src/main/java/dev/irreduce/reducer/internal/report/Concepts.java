package dev.irreduce.reducer.internal.report;

import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.document.Document;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.document.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Counts the ops of an input and of its result in three ways, to show what the failure does not
 * need.
 *
 * @param kinds counts of loops, loads and the like, which the dialect facts recognise
 * @param dialects counts by dialect
 * @param ops counts by op name
 */
public record Concepts(List<Count> kinds, List<Count> dialects, List<Count> ops) {
  /** How many such ops the input has, and how many the result has. */
  public record Count(String name, int before, int after) {
    public boolean isPresent() {
      return after > 0;
    }
  }

  /** A kind of op, and how the facts tell that an op is of it. */
  private record Concept(String name, Predicate<Op> covers) {
    int countIn(Program program) {
      return (int) program.ops().stream().filter(covers).count();
    }
  }

  private static final List<Concept> CONCEPTS =
      List.of(
          new Concept("functions", op -> op.has(Trait.FUNCTION)),
          new Concept("calls", op -> op.has(Trait.CALL)),
          new Concept("loops", Op::isLoop),
          new Concept("branches", op -> op.has(Trait.CONDITIONAL) || !op.successors().isEmpty()),
          new Concept("selects", op -> op.has(Trait.SELECT)),
          new Concept("allocations", op -> op.has(Trait.ALLOCATES)),
          new Concept("loads", op -> op.has(Trait.READS)),
          new Concept("stores", op -> op.has(Trait.STORE)),
          new Concept("masks", Concepts::hasMask),
          new Concept("barriers", op -> op.has(Trait.BARRIER)),
          new Concept("async copies", op -> op.has(Trait.ASYNC)),
          new Concept("layout conversions", op -> op.has(Trait.RELAYOUT)),
          new Concept("constants", op -> op.has(Trait.CONSTANT)));

  private static boolean hasMask(Op op) {
    int mask = op.facts().position(Setting.MASK);
    return mask >= 0 && mask < op.uses().size();
  }

  public static Concepts between(Program before, Program after) {
    Map<String, Integer> oldOps = before.opCounts();
    Map<String, Integer> newOps = after.opCounts();
    List<Count> kinds =
        CONCEPTS.stream()
            .map(kind -> new Count(kind.name(), kind.countIn(before), kind.countIn(after)))
            .filter(count -> count.before() + count.after() > 0)
            .toList();
    return new Concepts(kinds, pair(byDialect(oldOps), byDialect(newOps)), pair(oldOps, newOps));
  }

  private static Map<String, Integer> byDialect(Map<String, Integer> ops) {
    Map<String, Integer> dialects = new HashMap<>();
    for (Map.Entry<String, Integer> op : ops.entrySet()) {
      int dot = op.getKey().indexOf('.');
      if (dot > 0) {
        dialects.merge(op.getKey().substring(0, dot), op.getValue(), Integer::sum);
      }
    }
    return dialects;
  }

  /** Joins the two counts of each name. The most frequent in the input come first. */
  private static List<Count> pair(Map<String, Integer> before, Map<String, Integer> after) {
    Set<String> names = new TreeSet<>(before.keySet());
    names.addAll(after.keySet());
    List<Count> counts = new ArrayList<>();
    for (String name : names) {
      counts.add(new Count(name, before.getOrDefault(name, 0), after.getOrDefault(name, 0)));
    }
    counts.sort((one, other) -> Integer.compare(other.before(), one.before()));
    return List.copyOf(counts);
  }

  /** Adds a section on what is still present and one on what was removed. */
  public void addTo(Document page, int mostNames) {
    page.heading("Concepts still present");
    list(page, true, mostNames, "Each count is the result's, out of the input's.");
    page.heading("Concepts removed");
    list(page, false, mostNames, "None of these is left. The counts are the input's.");
  }

  private void list(Document page, boolean present, int mostNames, String legend) {
    Table table = new Table("by", present ? "still present" : "removed");
    addRow(table, "kind", kinds, present, mostNames);
    addRow(table, "dialect", dialects, present, mostNames);
    addRow(table, "op", ops, present, mostNames);
    if (table.size() == 0) {
      page.paragraph("None.");
    } else {
      page.paragraph(legend).table(table);
    }
  }

  private static void addRow(Table table, String by, List<Count> all, boolean present, int most) {
    List<String> items = new ArrayList<>();
    for (Count count : all) {
      if (count.isPresent() == present) {
        items.add(Text.clip(count.name(), 80) + " (" + tally(count) + ")");
      }
    }
    if (!items.isEmpty()) {
      String rest =
          items.size() > most ? ", and " + Text.number(items.size() - most) + " more" : "";
      table.add(by, String.join(", ", items.subList(0, Math.min(most, items.size()))) + rest);
    }
  }

  private static String tally(Count count) {
    if (!count.isPresent()) {
      return Text.number(count.before());
    }
    return count.before() == 0
        ? Text.number(count.after()) + " new"
        : Text.number(count.after()) + " of " + Text.number(count.before());
  }
}
