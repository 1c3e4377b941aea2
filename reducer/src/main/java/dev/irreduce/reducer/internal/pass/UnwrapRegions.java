package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.analysis.Carried;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Piece;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.StandInKind;
import dev.irreduce.reducer.internal.edit.StandIns;
import dev.irreduce.reducer.internal.edit.Tagger;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces an op by the contents of one of its regions: a loop by its first trip, an {@code if} by
 * one arm, a module by what is in it. Its results become the values that the region yields.
 */
final class UnwrapRegions extends NamedPass {
  UnwrapRegions() {
    super(
        "unwrap-regions",
        "Replace a loop, if, module or other op by the contents of one of its regions");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    OpMover mover = new OpMover(context.program());
    for (Op op : context.editableOps()) {
      boolean computesElements =
          op.facts().isListed()
              && !op.has(Trait.CAPTURES)
              && !passesItsOperandsIn(op, context)
              && !op.results().isEmpty()
              && !op.regions().isEmpty()
              && op.regions().get(0).entry().labelToken() >= 0
              && !op.regions().get(0).entry().arguments().isEmpty()
              && op.facts().setting(Setting.INDUCTION).isEmpty()
              && !op.has(Trait.WHILE);
      if (computesElements
          || !op.referrers().isEmpty()
          || (op.has(Trait.WHOLE)
              && op.regions().stream().anyMatch(region -> !region.entry().arguments().isEmpty()))
          || op.seems(Trait.TERMINATOR)
          || (FunctionSignature.of(op) != null && !canStandAlone(op, context))) {
        continue;
      }
      for (int i = 0; i < op.regions().size(); i++) {
        Region region = op.regions().get(i);
        if (region.blocks().size() == 1
            && (!OpMover.withoutTerminator(region.entry()).isEmpty() || !op.results().isEmpty())) {
          unwrap(op, i, context, mover, edits);
        }
      }
      dropLastArm(op, context, edits);
    }
  }

  /** Whether the op's one region has an argument for each operand, of the same type. */
  private static boolean passesItsOperandsIn(Op op, EditContext context) {
    List<Value> arguments =
        op.regions().size() == 1 ? op.regions().get(0).entry().arguments() : List.of();
    return arguments.size() == op.uses().size()
        && op.uses().stream()
            .allMatch(use -> context.sameType(use.value(), arguments.get(use.index())));
  }

  /** Ops may stand directly in a module, so a function that uses at most one argument can go. */
  private static boolean canStandAlone(Op function, EditContext context) {
    return !context.standIns().isFrozen(function)
        && function.regions().stream()
            .allMatch(
                region ->
                    region.entry().arguments().stream()
                            .filter(argument -> !argument.uses().isEmpty())
                            .count()
                        <= 1);
  }

  private static void unwrap(
      Op op, int index, EditContext context, OpMover mover, List<Edit> edits) {
    Block block = op.regions().get(index).entry();
    List<Op> body = OpMover.withoutTerminator(block);
    Op exit = block.terminator();

    boolean suspect =
        context.knowledge().suspects().contains(op.origin())
            || body.stream()
                .anyMatch(inner -> inner.facts().guessed().setting(Setting.INSIDE).isPresent())
            || op.symbol().isPresent()
            || op.has(Trait.MODULE);
    Edit.Builder edit =
        Edit.of(
                op,
                op + " does not matter, only what is in it",
                isPlainModule(op) ? Edit.SAFE : suspect ? Edit.DOUBTFUL : Edit.LIKELY + 0.1)
            .variant(index)
            .tag(tagOf(op, index, context))
            .addAll(mover.renameClashes(body));
    if (op.seems(Trait.FUNCTION)
        || (op.facts().setting(Setting.DEFAULT_DIALECT).isPresent() && !op.has(Trait.MODULE))) {
      edit.addAll(OpMover.addDialectPrefixes(body));
    }
    if (exit == null
        && body.size() == 1
        && body.get(0).results().isEmpty()
        && !op.results().isEmpty()) {
      // The inner op's results have no names, and take the outer op's.
      edit.add(
              new Change.Splice(
                  context.tokens().span(new Range(op.nameToken(), op.range().to())),
                  List.of(new Piece.Copy(body.get(0).span()))))
          .into(edits);
      return;
    }
    edit.add(OpMover.replacing(op, OpMover.copiesOf(body)));

    for (Value argument : block.arguments()) {
      if (!argument.uses().isEmpty()) {
        Value first = firstValueOf(argument, op, context);
        if (first != null) {
          edit.add(new Change.ReplaceUses(argument, first));
        } else {
          edit.supply(argumentStandIn(argument, op, context));
        }
      }
    }
    int skipped = exit == null ? -1 : exit.uses().size() - op.results().size();
    for (Value result : op.results()) {
      Value given =
          exit == null || skipped < 0 ? null : exit.uses().get(skipped + result.index()).value();
      if (given != null
          && (context.sameType(given, result)
              || context.types().of(given) == null
              || context.types().of(result) == null)) {
        edit.add(new Change.ReplaceUses(result, given));
      } else {
        edit.supplyUsed(List.of(result), context);
      }
    }
    edit.into(edits);
  }

  private static boolean isPlainModule(Op op) {
    return op.has(Trait.MODULE) && op.parent() == null && new Header(op).dictionaries().isEmpty();
  }

  private static StandIns.@Nullable Supply argumentStandIn(
      Value argument, Op op, EditContext context) {
    if (op.symbol().isEmpty()) {
      return context.standIns().best(argument);
    }
    return Stream.of(StandInKind.ONE, StandInKind.ANY)
        .map(kind -> context.standIns().supply(argument, kind, null))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** What a region argument is on the first trip, if that is one of the op's operands. */
  private static @Nullable Value firstValueOf(Value argument, Op op, EditContext context) {
    Use use =
        Optional.ofNullable(Carried.into(argument))
            .map(Carried::initial)
            .orElse(Carried.initialOf(argument));
    if (use == null && op.tokens().is(argument.token() - 1, Kind.ARROW)) {
      // The header says `%outer -> %inner`.
      use = op.usesIn(Range.of(argument.token() - 2)).stream().findFirst().orElse(null);
    } else if (use == null && op.has(Trait.LOOP) && !op.uses().isEmpty()) {
      use = op.uses().get(0);
    } else if (use == null
        && argument.index() < op.uses().size()
        && context.sameType(argument, op.uses().get(argument.index()).value())) {
      use = op.uses().get(argument.index());
    }
    return use == null ? null : use.value();
  }

  private static Tag tagOf(Op op, int index, EditContext context) {
    Tagger tagger = context.tagger();
    long trips = Constants.trips(op).orElse(0);
    boolean conditional = op.has(Trait.CONDITIONAL) && !op.uses().isEmpty();
    if (trips == 1
        || (conditional && Constants.is(op.uses().get(0).value(), index == 0))
        || isPlainModule(op)) {
      return Tag.PRESERVE;
    }
    List<Op> body = op.regions().get(index).entry().ops();
    List<Op> skipped =
        op.regions().stream()
            .filter(region -> trips > 1 || !region.equals(op.regions().get(index)))
            .flatMap(region -> region.entry().ops().stream())
            .toList();
    Tag running = trips > 1 ? Tag.REPLACE : conditional ? tagger.forcing(body) : Tag.RELAX;
    return running.weakest(tagger.skipping(skipped)).weakest(tagger.changing(op.results()));
  }

  /** Removes an op's last region, such as an {@code else}, if that need not yield results. */
  private static void dropLastArm(Op op, EditContext context, List<Edit> edits) {
    Tokens tokens = context.tokens();
    if (op.regions().size() < 2
        || op.isGeneric()
        || op.has(Trait.WHILE)
        || (!op.results().isEmpty() && !op.has(Trait.CAPTURES))) {
      return;
    }
    Region last = op.regions().get(op.regions().size() - 1);
    int open = last.range().from() - 1;
    int clause = op.regions().get(op.regions().size() - 2).range().to() + 1;
    if (tokens.is(clause, "do")) {
      return;
    }
    Edit.of(op, "the last region of " + op + " is not needed", Edit.EVEN)
        .variant("of " + op.regions().size())
        .tag(context.tagger().skipping(last.entry().ops()))
        .add(Change.delete(new Span(tokens.end(clause - 1), tokens.end(tokens.partner(open)))))
        .into(edits);
  }
}
