package dev.irreduce.parser.internal.analysis;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Region;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Pairs each op of a file with the same op in the generic form that a tool prints for that file.
 */
public final class Alignment {
  private final Map<Op, Op> pairs = new LinkedHashMap<>();
  private final List<String> mismatches = new ArrayList<>();

  private record Task(List<Op> written, List<Op> printed) {}

  public Alignment(Program written, Program printed) {
    Deque<Task> work = new ArrayDeque<>(List.of(new Task(topLevel(written), topLevel(printed))));
    while (!work.isEmpty()) {
      Task task = work.pop();
      int next = 0;
      for (Op op : task.printed()) {
        if (next < task.written().size() && isSame(task.written().get(next), op)) {
          Op mine = task.written().get(next++);
          pairs.put(mine, op);
          pairRegions(mine, op, work);
        } else if (!isLastOfBlock(op)) {
          mismatches.add("no counterpart for " + op);
        }
      }
      if (next < task.written().size()) {
        mismatches.add("not in the generic form: " + task.written().get(next));
      }
    }
  }

  /** Each written op with its printed counterpart. */
  public Map<Op, Op> pairs() {
    return Collections.unmodifiableMap(pairs);
  }

  /** Differences other than the ops that custom syntax leaves implicit. */
  public List<String> mismatches() {
    return Collections.unmodifiableList(mismatches);
  }

  private static List<Op> topLevel(Program program) {
    List<Op> top = new ArrayList<>();
    for (Region chunk : program.chunks()) {
      List<Op> ops = opsOf(chunk);
      boolean wrapped =
          ops.size() == 1
              && ops.get(0).name().endsWith(".module")
              && ops.get(0).name().startsWith(program.facts().topLevelDialect() + ".");
      top.addAll(
          wrapped
              ? ops.get(0).regions().stream().flatMap(region -> opsOf(region).stream()).toList()
              : ops);
    }
    return top;
  }

  /** Custom syntax may leave out regions, or print them in another order. */
  private void pairRegions(Op written, Op printed, Deque<Task> work) {
    List<List<Op>> free =
        new ArrayList<>(printed.regions().stream().map(Alignment::opsOf).toList());
    for (Region region : written.regions()) {
      List<Op> ops = opsOf(region);
      Optional<List<Op>> match =
          free.stream()
              .filter(other -> fits(ops, other))
              .findFirst()
              .or(() -> free.stream().findFirst());
      if (!ops.isEmpty() && match.isEmpty()) {
        mismatches.add("a region too many in " + written);
      } else if (!ops.isEmpty()) {
        free.remove(match.orElseThrow());
        work.push(new Task(ops, match.orElseThrow()));
      }
    }
    if (!written.regions().isEmpty() && free.stream().anyMatch(ops -> ops.size() > 1)) {
      mismatches.add("a region is missing in " + written);
    }
  }

  private static boolean fits(List<Op> written, List<Op> printed) {
    return written.size() <= printed.size()
        && IntStream.range(0, written.size()).allMatch(i -> isSame(written.get(i), printed.get(i)));
  }

  private static boolean isSame(Op written, Op printed) {
    return printed.name().equals(written.name()) || printed.name().endsWith("." + written.name());
  }

  private static boolean isLastOfBlock(Op op) {
    List<Op> ops = op.block().ops();
    return op.results().isEmpty() && ops.get(ops.size() - 1).equals(op);
  }

  private static List<Op> opsOf(Region region) {
    return region.blocks().stream().flatMap(block -> block.ops().stream()).toList();
  }
}
