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
final class IrFinder {
  private static final int RANGES_SHOWN = 4;

  private final TextLines lines;
  private final FactTable facts;
  private final BitSet skipped = new BitSet();
  private final LogScan scan;

  /**
   * Sorts the lines into IR and the rest.
   *
   * @throws ParseException if the text holds several programs, so that any choice is a guess
   */
  IrFinder(Source source, FactTable facts) {
    this.facts = facts;
    lines = new TextLines(source);
    Optional<LogScan> fenced = scanFence();
    scan = fenced.orElseGet(() -> new LogScan(lines, 0, lines.count(), facts));
    skipped.or(scan.skipped);
    if (fenced.isEmpty()) {
      OtherFormats.requireNoOtherIr(source);
    }
    if (!skipped.isEmpty() || !scan.isSure()) {
      OtherFormats.requireNoSourceCode(source, scan.isSure());
    }
    if (scan.programStarts.size() > 1) {
      throw ambiguous(scan.programStarts.get(0), scan.programStarts.get(1));
    }
  }

  /** Scans the code block that holds IR, if any does. Of several, the best marked one is taken. */
  private Optional<LogScan> scanFence() {
    record Block(Fence fence, LogScan scan) {}
    List<Block> withIr =
        Fence.in(lines).stream()
            .map(fence -> new Block(fence, new LogScan(lines, fence.from(), fence.to(), facts)))
            .filter(
                block ->
                    block.scan().isSure()
                        || (block.fence().isMarkedAsIr() && block.scan().programStarts.notEmpty()))
            .toList();
    int best = withIr.stream().mapToInt(block -> block.fence().rank()).max().orElse(0);
    List<Block> blocks = withIr.stream().filter(block -> block.fence().rank() == best).toList();
    if (blocks.isEmpty()) {
      return Optional.empty();
    }
    Fence first = blocks.get(0).fence();
    for (Block block : blocks.subList(1, blocks.size())) {
      if (!textOf(block.fence()).equals(textOf(first))) {
        throw ambiguous(first.from(), block.fence().from());
      }
    }
    skipped.set(0, first.from());
    skipped.set(first.to(), lines.count());
    return Optional.of(blocks.get(0).scan());
  }

  private String textOf(Fence fence) {
    return lines.source.raw().substring(lines.start(fence.from()), lines.start(fence.to()));
  }

  private ParseException ambiguous(int first, int second) {
    return new ParseException(
        lines.source.problem(
            lines.start(second),
            "other text separates this IR from the IR at line "
                + (first + 1)
                + "; delete that text or one of the two, or add --as-is to read every line as IR"));
  }

  /** The problem to report if the text holds only a log or prose. */
  Optional<Problem> lackOfIr() {
    return skipped.isEmpty() || scan.programStarts.notEmpty()
        ? Optional.empty()
        : Optional.of(
            lines.source.problem(
                lines.start(skipped.nextSetBit(0)), "expected IR, found only a log or prose"));
  }

  /** The text with every line emptied that is not IR. A text with no IR stays as it is. */
  Source ir(Consumer<String> notes) {
    if (scan.dumpStarts.size() > 1) {
      notes.accept(
          "holds "
              + scan.dumpStarts.size()
              + " IR dumps, and all are read; if the test wants one, keep only that (the last"
              + " starts at line "
              + (scan.dumpStarts.getLast() + 1)
              + ")");
    }
    if (skipped.isEmpty() || lackOfIr().isPresent()) {
      return lines.source;
    }
    notes.accept(
        "skipped what is not IR, on "
            + (skipped.cardinality() == 1 ? "line " : "lines ")
            + ranges()
            + " (--as-is keeps it)");
    return lines.without(skipped);
  }

  /** The skipped lines, as in "1-3, 7". */
  private String ranges() {
    StringJoiner ranges = new StringJoiner(", ");
    int from = skipped.nextSetBit(0);
    for (int shown = 0; from >= 0 && shown < RANGES_SHOWN; shown++) {
      int to = skipped.nextClearBit(from);
      ranges.add(to == from + 1 ? Integer.toString(to) : (from + 1) + "-" + to);
      from = skipped.nextSetBit(to);
    }
    return ranges + (from < 0 ? "" : " and more");
  }
}
