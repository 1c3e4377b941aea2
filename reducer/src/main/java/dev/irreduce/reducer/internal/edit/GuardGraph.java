package dev.irreduce.reducer.internal.edit;

import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * For each op, the conditions under which its results can matter: a value that is read only through
 * one arm of a select, or only by a masked access, is guarded by that condition.
 *
 * <p>An op with several users keeps only the conditions that guard all of them. That may miss a
 * dead op, but never calls a live op dead.
 */
public final class GuardGraph {
  private final Map<Op, Set<Literal>> guards = new HashMap<>();
  private final Map<Literal, List<Op>> guarded = new HashMap<>();

  /** A condition with the value that it must have. */
  public record Literal(Value condition, boolean truth) {}

  public GuardGraph(Program program) {
    // Users come later in the text. One that does not is in a cycle, and counts as unguarded.
    for (int id = program.ops().size() - 1; id >= 0; id--) {
      Op op = program.ops().get(id);
      if (Tagger.isHarmless(op) && op.regions().isEmpty()) {
        Set<Literal> guard = commonGuard(op);
        guards.put(op, guard);
        guard.forEach(
            literal -> guarded.computeIfAbsent(literal, key -> new ArrayList<>()).add(op));
      }
    }
  }

  /** The operand that chooses between an op's arms or switches its lanes off, or null. */
  public static @Nullable Use conditionOf(Op op) {
    int index =
        op.has(Trait.SELECT) && op.uses().size() == 3 && op.results().size() == 1
            ? 0
            : op.facts().position(Setting.MASK);
    return index >= 0 && index < op.uses().size() ? op.uses().get(index) : null;
  }

  /** The ops that matter only while the literal holds. */
  public List<Op> guardedBy(Literal literal) {
    return guarded.getOrDefault(literal, List.of());
  }

  private Set<Literal> commonGuard(Op op) {
    Set<Literal> common = null;
    for (Value result : op.results()) {
      for (Use use : result.uses()) {
        Set<Literal> path = new HashSet<>(guards.getOrDefault(use.op(), Set.of()));
        Use condition = conditionOf(use.op());
        if (condition != null && !condition.equals(use)) {
          int otherwise =
              use.op().has(Trait.SELECT) ? 2 : use.op().facts().position(Setting.OTHERWISE);
          path.add(new Literal(condition.value(), use.index() != otherwise));
        }
        if (common != null) {
          path.retainAll(common);
        }
        common = path;
      }
    }
    return common == null ? Set.of() : common;
  }
}
