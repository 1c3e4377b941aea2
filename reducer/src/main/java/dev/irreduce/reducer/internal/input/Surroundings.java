package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.Problem;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** Finds the IR in a Markdown page or a terminal's log. */
final class Surroundings {
  private static final int RANGES_SHOWN = 4;

  private final TextLines lines;
  private final FactTable facts;
  private final BitSet foreign = new BitSet();
  private final LogScan scan;

  /**
   * Looks at each line.
   *
   * @throws ParseException if the text holds several programs, so that any choice is a guess
   */
  Surroundings(Source source, FactTable facts) {
    this.facts = facts;
    lines = new TextLines(source);
    scan =
        scanFence()
            .orElseGet(
                () -> {
                  OtherLanguages.refuse(source);
                  return new LogScan(lines, 0, lines.count(), facts);
                });
    foreign.or(scan.foreign);
    if (scan.stretches.size() > 1) {
      throw ambiguous(scan.stretches.get(0), scan.stretches.get(1));
    }
  }

  private Optional<LogScan> scanFence() {
    record Block(Fence fence, LogScan scan) {}
    List<Fence> fences = Fence.in(lines);
    boolean marked = fences.stream().anyMatch(Fence::isMarkedAsIr);
    List<Block> blocks =
        fences.stream()
            .filter(fence -> !marked || fence.isMarkedAsIr())
            .map(fence -> new Block(fence, new LogScan(lines, fence.from(), fence.to(), facts)))
            .filter(block -> marked || block.scan().showsIr)
            .toList();
    if (blocks.size() > 1) {
      throw ambiguous(blocks.get(0).fence().from(), blocks.get(1).fence().from());
    }
    for (Block block : blocks) {
      foreign.set(0, block.fence().from());
      foreign.set(block.fence().to(), lines.count());
    }
    return blocks.stream().findFirst().map(Block::scan);
  }

  private ParseException ambiguous(int first, int second) {
    return new ParseException(
        lines.source.problem(
            lines.start(second),
            "other text parts this IR from the IR at line "
                + (first + 1)
                + "; delete that text or one of the two, or add --as-is to read every line as IR"));
  }

  /** The complaint about a text that has lines, but no IR among them. */
  Optional<Problem> lackOfIr() {
    return foreign.isEmpty() || scan.stretches.notEmpty()
        ? Optional.empty()
        : Optional.of(
            lines.source.problem(
                lines.start(foreign.nextSetBit(0)), "expected IR, found only a log or prose"));
  }

  /** The IR, on the lines that it had. Text without any stays as it is. */
  Source ir(Consumer<String> notes) {
    if (scan.dumps.size() > 1) {
      notes.accept(
          "holds "
              + scan.dumps.size()
              + " IR dumps, and all are read; if the test wants one, keep only that (the last"
              + " starts at line "
              + (scan.dumps.getLast() + 1)
              + ")");
    }
    if (foreign.isEmpty() || lackOfIr().isPresent()) {
      return lines.source;
    }
    notes.accept(
        "skipped what is not IR, on "
            + (foreign.cardinality() == 1 ? "line " : "lines ")
            + ranges()
            + " (--as-is keeps it)");
    return lines.without(foreign);
  }

  private String ranges() {
    StringJoiner ranges = new StringJoiner(", ");
    int from = foreign.nextSetBit(0);
    for (int shown = 0; from >= 0 && shown < RANGES_SHOWN; shown++) {
      int to = foreign.nextClearBit(from);
      ranges.add(to == from + 1 ? Integer.toString(to) : (from + 1) + "-" + to);
      from = foreign.nextSetBit(to);
    }
    return ranges + (from < 0 ? "" : " and more");
  }
}
