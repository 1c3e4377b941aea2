package dev.irreduce.reducer.internal.edit;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import java.util.Comparator;
import java.util.List;

/**
 * The one total order on programs. Every step goes down in it, so every run ends.
 *
 * <p>A program is simpler if it has fewer ops and branch edges. Ties are broken by fewer operands,
 * tokens, comments, untidy places and bytes, and at last by the text itself. So removing an op is a
 * gain even if its stand-in makes the text longer.
 */
public final class Size {
  public static final Comparator<Size> SIMPLEST_FIRST =
      Comparator.<Size>comparingInt(size -> size.nodes)
          .thenComparingInt(size -> size.uses)
          .thenComparingInt(size -> size.program.tokens().count())
          .thenComparingInt(size -> size.program.tokens().comments().size())
          .thenComparingInt(size -> Untidiness.of(size.program))
          .thenComparingInt(size -> size.program.source().raw().length())
          .thenComparing(size -> size.program.source().raw());

  private final Program program;
  private final int nodes;
  private final int uses;

  public Size(Program program) {
    this(program, false);
  }

  /** With {@code asText}, ops do not count, as for a file that does not parse. */
  public Size(Program program, boolean asText) {
    boolean byOps = program.faults().isEmpty() && !asText;
    this.program = program;
    // A printer adds the outer module, and a broken file's ops mean little; neither counts.
    List<Op> ops = byOps ? program.ops() : List.of();
    int count = 0;
    int operands = 0;
    for (Op op : ops) {
      count += (op.has(Trait.MODULE) && op.parent() == null ? 0 : 1) + op.successors().size();
      operands += op.uses().size();
    }
    nodes = byOps ? count : program.tokens().count();
    uses = operands;
  }

  public boolean isSimplerThan(Size other) {
    return SIMPLEST_FIRST.compare(this, other) < 0;
  }

  /** Whether more than spelling has changed, so that edits which failed before may now work. */
  public boolean isSmallerInStructure(Size other) {
    return nodes < other.nodes || uses < other.uses;
  }
}
