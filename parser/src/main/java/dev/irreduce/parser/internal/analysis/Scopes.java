package dev.irreduce.parser.internal.analysis;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Lists;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Range;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Says which values an op may use. */
public final class Scopes {

  /** Whether the value is defined before the op on every path, and in a region that it can see. */
  public boolean isVisible(Value value, Op op) {
    Block home = value.block();
    if (home == null) {
      return false;
    }
    Op at = op;
    while (!at.block().region().equals(home.region())) {
      Op parent = at.parent();
      if (parent == null) {
        return false;
      }
      if (isIsolated(parent, at.block().region())) {
        return false;
      }
      at = parent;
    }
    if (!at.block().equals(home)) {
      return home.index() == 0 || BlockGraph.dominates(home, at.block());
    }
    Op producer = value.producer();
    return producer == null || producer.id() < at.id();
  }

  static boolean isIsolated(Op owner, Region region) {
    if (owner.has(Trait.ISOLATED)
        || owner.seems(Trait.CLOSED)
        || (owner.symbol().isPresent() && !owner.facts().isListed())) {
      return true;
    }
    List<Value> arguments = region.entry().arguments();
    return owner.has(Trait.CAPTURES) && !arguments.isEmpty();
  }

  /** The values that an op may use, nearest first, up to a limit. */
  public List<Value> visibleAt(Op op, int limit) {
    List<Value> found = new ArrayList<>();
    for (Op at = op; at != null && found.size() < limit; at = at.parent()) {
      Block block = at.block();
      addBefore(block, at.id(), found, limit);
      if (block.index() > 0) {
        addBefore(block.region().entry(), Integer.MAX_VALUE, found, limit);
      }
      Op parent = at.parent();
      if (parent != null && isIsolated(parent, block.region())) {
        break;
      }
    }
    return found;
  }

  private static void addBefore(Block block, int id, List<Value> found, int limit) {
    for (int i = Lists.countWhile(block.ops(), op -> op.id() < id) - 1;
        i >= 0 && found.size() < limit;
        i--) {
      found.addAll(block.ops().get(i).results());
    }
    found.addAll(block.arguments());
  }

  /** The values that these sibling ops, or ops inside them, take from outside. */
  public static List<Value> freeValues(Program program, Op first, Op last) {
    Set<Value> free = new LinkedHashSet<>();
    Range inside = new Range(first.range().from(), last.range().to());
    for (Op op : program.ops().subList(first.id(), last.lastNestedId() + 1)) {
      op.uses().stream()
          .map(Use::value)
          .filter(value -> !inside.contains(value.token()))
          .forEach(free::add);
    }
    return List.copyOf(free);
  }
}
