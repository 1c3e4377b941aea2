package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.Diff.Finding.Severity;
import dev.irreduce.reducer.Diff.Finding.Status;
import dev.irreduce.reducer.internal.document.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Two programs, matched by their dataflow. */
public final class Comparison {
  private static final int WIDTH = 300;

  final ProgramPair programs;

  /** Sorted by their place in the reference, or for an extra op, in the generated program. */
  final List<Difference> differences;

  private Comparison(Program reference, Program generated, Policy policy, boolean showsSyntax) {
    Symbols symbols = new Symbols(reference, generated);
    Labels old = new Labels(reference, Map.of(), policy.spellings);
    Labels now = new Labels(generated, symbols.renamed, policy.spellings);
    Forms forms = new Forms(policy, showsSyntax ? List.of() : List.of(old, now));
    Graph ours = new Graph(old, forms, policy, Value::index);
    Graph theirs = new Graph(now, forms, policy, symbols::position);
    Counterparts pairs = new Counterparts(ours, theirs);
    programs =
        new ProgramPair(
            ours,
            theirs,
            new SemanticHashes(ours, policy, 1),
            new SemanticHashes(theirs, policy, 2),
            policy,
            pairs);
    Differences found = new GraphMatcher(programs).differences;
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

  /**
   * Compares without a policy, so that no two ops that are written differently count as equivalent.
   */
  public static Comparison of(Program reference, Program generated) {
    return new Comparison(reference, generated, new Policy(), true);
  }

  /** Compares with a policy's knowledge of what is equivalent. */
  public static Comparison of(Program reference, Program generated, Policy policy) {
    return new Comparison(reference, generated, policy, false);
  }

  /** How far into its program a difference is, from 0 to 1. */
  private double place(Difference difference) {
    Op op = difference.reference() != null ? difference.reference() : difference.generated();
    Graph graph = difference.reference() != null ? programs.ours() : programs.theirs();
    return op == null ? 0 : op.id() / (double) graph.program.ops().size();
  }

  /** Whether all that differs is unused or equivalent. */
  public boolean computesTheSame() {
    return differences.stream().noneMatch(difference -> difference.severity() == Severity.CRITICAL);
  }

  /**
   * The ops that differ, each with its line: {@code -} in the reference, {@code +} in the other.
   */
  public List<String> lines() {
    Set<Op> old = new TreeSet<>(Comparator.comparingInt(Op::id));
    Set<Op> now = new TreeSet<>(Comparator.comparingInt(Op::id));
    OpPairing rest = programs.pairs().rest();
    old.addAll(rest.onlyFirst());
    now.addAll(rest.onlySecond());
    for (Difference difference : differences) {
      Optional.ofNullable(difference.reference()).ifPresent(old::add);
      Optional.ofNullable(difference.generated()).ifPresent(now::add);
    }
    // A changed op is followed by what it became.
    List<String> lines = new ArrayList<>();
    for (Op op : old) {
      lines.add(line("-", programs.ours(), op));
      Op partner = programs.pairs().partner(op);
      if (partner != null && now.remove(partner)) {
        lines.add(line("+", programs.theirs(), partner));
      }
    }
    now.forEach(op -> lines.add(line("+", programs.theirs(), op)));
    return lines;
  }

  private static String line(String sign, Graph graph, Op op) {
    return String.format(
        Locale.ROOT, "%s%4d: %s", sign, graph.line(op), Text.clip(Graph.written(op), WIDTH));
  }
}
