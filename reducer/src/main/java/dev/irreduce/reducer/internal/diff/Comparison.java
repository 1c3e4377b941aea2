package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.document.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Two programs, matched by their dataflow. */
public final class Comparison {
  private static final int WIDTH = 300;

  final Graph ours;
  final Graph theirs;
  final Meanings ourMeanings;
  final Meanings theirMeanings;
  final Pairs pairs;

  /** In the order of the reference, or where it has no op, of the generated program. */
  final List<Difference> differences;

  /** How often each program has an op. */
  public record Count(String name, int reference, int generated) {}

  Comparison(Program reference, Program generated, Policy policy) {
    Symbols symbols = new Symbols(reference, generated);
    ours = new Graph(reference, policy, Map.of(), Value::index);
    theirs = new Graph(generated, policy, symbols.renamed, symbols::position);
    ourMeanings = new Meanings(ours, policy, 1);
    theirMeanings = new Meanings(theirs, policy, 2);
    pairs = new Pairs(ours, theirs);
    Differences found =
        new Walk(new Sides(ours, theirs, ourMeanings, theirMeanings, policy, pairs)).differences;
    for (Op op : generated.ops()) {
      if (op.symbol().filter(symbols.renamed::containsKey).isPresent()
          && !FunctionSignature.isPrivate(op)
          && pairs.has(op)) {
        found.add(
            new Difference(
                Difference.Kind.RENAMED, Status.DIFFERS, Severity.INFO, pairs.partner(op), op, ""));
      }
    }
    differences = found.all().stream().sorted(Comparator.comparingDouble(this::place)).toList();
  }

  /** Compares the text alone, with no policy. */
  public static Comparison of(Program reference, Program generated) {
    return new Comparison(reference, generated, Policy.none());
  }

  /** Compares with a policy's knowledge of what is equivalent. */
  public static Comparison of(Program reference, Program generated, Policy policy) {
    return new Comparison(reference, generated, policy);
  }

  private double place(Difference difference) {
    Op old = difference.reference();
    return old != null
        ? old.id() / (double) ours.program.ops().size()
        : difference.generated() == null
            ? 0
            : difference.generated().id() / (double) theirs.program.ops().size();
  }

  /** Whether all that differs is unused or equivalent. */
  public boolean computesTheSame() {
    return differences.stream().noneMatch(difference -> difference.severity() == Severity.CRITICAL);
  }

  /** Every op of either program, by name. */
  public List<Count> counts() {
    Map<String, Integer> old = ours.program.opCounts();
    Map<String, Integer> now = theirs.program.opCounts();
    return Stream.concat(old.keySet().stream(), now.keySet().stream())
        .distinct()
        .sorted()
        .map(name -> new Count(name, old.getOrDefault(name, 0), now.getOrDefault(name, 0)))
        .toList();
  }

  public List<Count> changedCounts() {
    return counts().stream().filter(count -> count.reference() != count.generated()).toList();
  }

  /**
   * The ops that differ, each with its line: {@code -} in the reference, {@code +} in the other.
   */
  public List<String> lines() {
    Set<Op> old = new TreeSet<>(Comparator.comparingInt(Op::id));
    Set<Op> now = new TreeSet<>(Comparator.comparingInt(Op::id));
    Pairing rest = pairs.rest();
    old.addAll(rest.onlyFirst());
    now.addAll(rest.onlySecond());
    for (Difference difference : differences) {
      Optional.ofNullable(difference.reference()).ifPresent(old::add);
      Optional.ofNullable(difference.generated()).ifPresent(now::add);
    }
    // A changed op is followed by what it became.
    List<String> lines = new ArrayList<>();
    for (Op op : old) {
      lines.add(line("-", ours, op));
      Op partner = pairs.partner(op);
      if (partner != null && now.remove(partner)) {
        lines.add(line("+", theirs, partner));
      }
    }
    now.forEach(op -> lines.add(line("+", theirs, op)));
    return lines;
  }

  private static String line(String sign, Graph graph, Op op) {
    return String.format(
        Locale.ROOT, "%s%4d: %s", sign, graph.line(op), Text.clip(Graph.written(op), WIDTH));
  }
}
