package dev.irreduce.reducer.internal.search;

import dev.irreduce.oracles.OptTool;
import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Op;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.Source;
import dev.irreduce.parser.internal.analysis.Alignment;
import dev.irreduce.parser.internal.analysis.Signature;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.reducer.internal.repair.Flow;
import dev.irreduce.reducer.internal.repair.Knowledge;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/** What the search gets from a real tool: exact types, a validity check and a few clean-ups. */
final class OptHelper {
  static final String NAME = "opt";

  /** Checking each candidate first pays only when the oracle is slow, and much slower than that. */
  private static final Duration SLOW_ORACLE = Duration.ofSeconds(3);

  private static final int SLOWER_BY = 10;

  private final OptTool tool;
  private final Judge judge;
  private final Warnings warnings;
  private boolean usable = true;

  OptHelper(OptTool tool, Judge judge, Warnings warnings) {
    this.tool = tool;
    this.judge = judge;
    this.warnings = warnings;
  }

  /** Learns exact types from the generic form, and decides whether to screen candidates. */
  void study(Knowledge knowledge, Duration oracleTime) {
    Program program = judge.best();
    long start = System.nanoTime();
    Program generic =
        run(OptTool.Action.PRINT_GENERIC)
            .map(text -> Program.read(Source.of("generic", text), program.facts()))
            .orElse(null);
    Duration toolTime = Duration.ofNanos(System.nanoTime() - start);
    if (generic == null) {
      usable = false;
      warnings.add(tool.name() + " does not accept the input, so it is not used as a helper");
      return;
    }
    Types exact = new Types(generic);
    Map<String, List<String>> learned = new HashMap<>();
    new Alignment(program, generic)
        .pairs()
        .forEach(
            (written, printed) -> {
              List<String> types =
                  printed.results().stream()
                      .map(exact::of)
                      .filter(Objects::nonNull)
                      .map(type -> exact.expanded(type.text()))
                      .toList();

              if (!written.isGeneric() && !types.isEmpty()) {
                learned.putIfAbsent(Types.spelling(written), types);
              }
            });
    knowledge.learnTypes(learned);
    if (oracleTime.compareTo(SLOW_ORACLE) > 0
        && oracleTime.compareTo(toolTime.multipliedBy(SLOWER_BY)) > 0) {
      judge.screenWith(tool);
    }
  }

  /** Has the tool print generic ops in their shorter custom syntax. */
  void reprint() {
    if (judge.best().ops().stream().filter(Op::isGeneric).count() * 2 > judge.best().ops().size()) {
      offer(OptTool.Action.PRINT, "the syntax does not matter");
    }
  }

  /** Offers the tool's own clean-ups, those that have something to work on. */
  void cleanUp() {
    if (judge.best().ops().stream()
        .filter(op -> op.has(Trait.CALL))
        .map(Flow::callee)
        .anyMatch(callee -> callee != null && callee.hasBody())) {
      offer(OptTool.Action.INLINE, "calls do not matter");
    }
    if (judge.best().ops().stream()
        .anyMatch(
            op -> op.symbol().isPresent() && op.referrers().isEmpty() && Signature.isPrivate(op))) {
      offer(OptTool.Action.SYMBOL_DCE, "unused symbols do not matter");
    }
    List<Op> ops = judge.best().ops();
    if (ops.stream().map(Types::spelling).distinct().count() < ops.size()) {
      offer(OptTool.Action.CSE, "repeated ops do not matter");
    }
    offer(OptTool.Action.CANONICALIZE, "the canonical form fails too");
  }

  private void offer(OptTool.Action action, String hypothesis) {
    Program old = judge.best();
    run(action)
        .ifPresent(
            text ->
                judge.ask(
                    new Proposal(
                        withOrigins(old, Source.of("", text).raw()),
                        NAME,
                        List.of(hypothesis),
                        Tag.PRESERVE)));
  }

  /** Pairs ops by name and order, so that what the search has learned about them carries over. */
  private static Program withOrigins(Program old, String raw) {
    Map<String, Deque<Op>> byName = new HashMap<>();
    old.ops().forEach(op -> byName.computeIfAbsent(op.name(), name -> new ArrayDeque<>()).add(op));
    IntIntHashMap offsets = new IntIntHashMap();
    Program printed = old.derive(raw, offset -> -1);
    for (Op op : printed.ops()) {
      Op twin = byName.getOrDefault(op.name(), new ArrayDeque<>()).poll();
      if (twin != null) {
        offsets.put(printed.tokens().start(op.nameToken()), old.tokens().start(twin.nameToken()));
      }
    }
    return old.derive(raw, offset -> offsets.getIfAbsent(offset, -1));
  }

  private Optional<String> run(OptTool.Action action) {
    try {
      return usable ? tool.run(action, judge.best().source().bytes()) : Optional.empty();
    } catch (InterruptedException e) {
      throw Stop.interrupted();
    }
  }
}
