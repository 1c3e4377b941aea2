package dev.irreduce.reducer.internal.diff;

import static java.util.stream.Collectors.toSet;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.analysis.Edges;
import dev.irreduce.parser.internal.analysis.Scopes;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Piece;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Tagger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Copies of a program that mean the same, and copies with one planted change. */
final class Variations {
  private final Program program;
  private final Tokens tokens;
  private final Random random;

  Variations(Program program, long seed) {
    this.program = program;
    this.random = new Random(seed);
    tokens = program.tokens();
  }

  /** With other names for values, blocks and aliases, and independent neighbours exchanged. */
  Program disguised() {
    Program copy = program;
    for (int round = 0; round < 3; round++) {
      copy = new Variations(copy, random.nextLong()).reordered();
    }
    return new Variations(copy, 0).renamed();
  }

  private Program renamed() {
    Set<Integer> aliases =
        program.aliases().stream().map(alias -> alias.range().from()).collect(toSet());
    List<Change.Splice> changes = new ArrayList<>();
    for (int token = 0; token < tokens.count(); token++) {
      if (tokens.is(token, Kind.VALUE)
          || tokens.is(token, Kind.LABEL)
          || aliases.contains(token)
          || program.aliasAt(token) != null) {
        changes.add(
            Change.replace(new Span(tokens.start(token) + 1, tokens.start(token) + 1), "zz"));
      }
    }
    return spliced(changes);
  }

  private Program reordered() {
    List<Change.Splice> changes = new ArrayList<>();
    int free = 0;
    for (Op op : program.ops()) {
      Op next = op.id() + 1 < program.ops().size() ? program.ops().get(op.id() + 1) : op;
      if (op.id() >= free
          && !next.equals(op)
          && next.block().equals(op.block())
          && Stream.of(op, next)
              .allMatch(
                  each ->
                      each.regions().isEmpty()
                          && !Graph.endsBlock(each)
                          && !each.equals(each.block().terminator())
                          && tokens.startsLine(each.range().from()))
          && (op.has(Trait.PURE) || next.has(Trait.PURE) || (isPlainRead(op) && isPlainRead(next)))
          && next.uses().stream().noneMatch(use -> op.equals(use.value().producer()))
          && random.nextBoolean()) {
        changes.add(Change.replace(op.span(), tokens.text(next.span())));
        changes.add(Change.replace(next.span(), tokens.text(op.span())));
        free = next.id() + 1;
      }
    }
    return spliced(changes);
  }

  /** Two atomic or volatile loads must keep their order, so swapping them is no disguise. */
  private static boolean isPlainRead(Op op) {
    return op.has(Trait.READS) && Tagger.isHarmless(op);
  }

  /** With one operand, number or type of a live op changed; empty if the op drawn has none. */
  Optional<Program> planted() {
    List<Op> live = live();
    if (live.isEmpty()) {
      return Optional.empty();
    }
    Op op = live.get(random.nextInt(live.size()));
    List<Change.Splice> choices = new ArrayList<>();
    List<Value> visible = new Scopes().visibleAt(op, 20);
    for (Use use : op.uses()) {
      Value other = visible.isEmpty() ? use.value() : visible.get(random.nextInt(visible.size()));
      if (!other.equals(use.value()) && !tokens.is(use.token() + 1, Kind.HASH)) {
        choices.add(Change.replace(tokens.span(Range.of(use.token())), other.name()));
      }
    }
    int[] locationEnd = {0};
    op.forEachOwnToken(
        token -> {
          locationEnd[0] =
              tokens.isLocation(token)
                  ? Math.max(locationEnd[0], tokens.after(token + 1))
                  : locationEnd[0];
          if (token >= locationEnd[0]
              && tokens.text(token).matches("\\d+|\\d+\\.\\d+.*|[if]\\d+")) {
            choices.add(
                Change.replace(
                    tokens.span(Range.of(token)), tokens.text(token).replaceFirst("\\d", "7$0")));
          }
        });
    return choices.isEmpty()
        ? Optional.empty()
        : Optional.of(spliced(List.of(choices.get(random.nextInt(choices.size())))))
            .filter(changed -> changed.faults().isEmpty());
  }

  /** The ops that an effect or a terminator needs, in blocks that can be reached. */
  private List<Op> live() {
    Set<Op> live = new LinkedHashSet<>();
    Deque<Op> work = new ArrayDeque<>();
    Consumer<Region> enter =
        region ->
            Edges.reachable(region, edge -> true).stream()
                .mapToObj(region.blocks()::get)
                .flatMap(block -> block.ops().stream())
                .filter(
                    op -> Graph.endsBlock(op) || !(Tagger.isHarmless(op) || op.has(Trait.CONSTANT)))
                .forEach(work::add);
    program.chunks().forEach(enter);
    while (!work.isEmpty()) {
      Op op = work.remove();
      if (live.add(op)) {
        op.regions().forEach(enter);
        op.uses().stream()
            .map(use -> use.value().producer())
            .filter(Objects::nonNull)
            .forEach(work::add);
      }
    }
    return List.copyOf(live);
  }

  private Program spliced(List<Change.Splice> changes) {
    StringBuilder text = new StringBuilder();
    int at = 0;
    for (Change.Splice change : changes) {
      text.append(tokens.text(), at, change.span().start())
          .append(((Piece.Text) change.pieces().get(0)).text());
      at = change.span().end();
    }
    return Program.read(
        program.source().withRaw(text + tokens.text().substring(at)), program.facts());
  }
}
