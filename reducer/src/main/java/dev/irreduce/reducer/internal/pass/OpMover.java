package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.edit.Piece;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Builds the changes that move ops to another place in the file. */
final class OpMover {
  private final Program program;
  private final Set<String> ambiguous = new HashSet<>();

  OpMover(Program program) {
    this.program = program;
    Map<String, Integer> first = new HashMap<>();
    for (Value value : program.values()) {
      if (first.computeIfAbsent(value.groupName(), name -> value.token()) != value.token()) {
        ambiguous.add(value.groupName());
      }
    }
  }

  /** The ops of a block without its terminator. */
  static List<Op> withoutTerminator(Block block) {
    return block.terminator() == null
        ? block.ops()
        : block.ops().subList(0, block.ops().size() - 1);
  }

  /** Copies of adjacent ops, as whole lines. */
  static List<Piece> copiesOf(List<Op> ops) {
    if (ops.isEmpty()) {
      return List.of();
    }
    Tokens tokens = ops.get(0).tokens();
    Span span = Extents.of(ops);
    Piece copy = new Piece.Copy(span);
    return tokens.text().charAt(span.end() - 1) == '\n'
        ? List.of(copy)
        : List.of(copy, new Piece.Text(tokens.newline()));
  }

  /** Replaces an op by pieces of text that end in a line break. */
  static Change replacing(Op place, List<Piece> pieces) {
    List<Piece> all = new ArrayList<>(pieces);
    if (!place.tokens().startsLine(place.range().from())) {
      all.add(0, new Piece.Text(place.tokens().newline()));
    }
    return new Change.Splice(Extents.of(place), all);
  }

  /** Gives fresh names to the values of these adjacent ops whose names also occur elsewhere. */
  List<Change> renameClashes(List<Op> ops) {
    if (ops.isEmpty()) {
      return List.of();
    }
    Range moved = new Range(ops.get(0).range().from(), ops.get(ops.size() - 1).range().to());
    List<Change> changes = new ArrayList<>();
    for (Op op :
        program.ops().subList(ops.get(0).id(), ops.get(ops.size() - 1).lastNestedId() + 1)) {
      Stream.concat(op.results().stream(), op.blocks().flatMap(block -> block.arguments().stream()))
          .filter(value -> moved.contains(value.token()) && ambiguous.contains(value.groupName()))
          .forEach(value -> changes.add(new Change.Rename(value, "")));
    }
    return changes;
  }

  /** Spells out the dialect of ops that omit it, as their new region may not allow that. */
  static List<Change> addDialectPrefixes(List<Op> ops) {
    return ops.stream()
        .filter(
            op ->
                !op.isGeneric()
                    && !op.tokens().is(op.nameToken(), op.name())
                    && !op.has(Trait.MODULE))
        .<Change>map(op -> Change.replace(op.tokens().span(Range.of(op.nameToken())), op.name()))
        .toList();
  }
}
