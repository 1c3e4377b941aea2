package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.Literals;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lowers the upper bound of a loop so that it runs once. A loop that must stay is then quicker to
 * run and to read.
 */
final class OneTrip extends NamedPass {
  OneTrip() {
    super("one-trip", "Make a loop with constant bounds run once", CallBudget.ONCE);
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    for (Op op : subject.editableOps()) {
      if (op.facts().setting(Setting.INDUCTION).isPresent() && !op.regions().isEmpty()) {
        Edit.of(op, op + " can run once", Edit.EVEN)
            .addAll(
                Stream.ofNullable(
                        Constants.trips(op).orElse(0) > 1 ? byOperands(op) : byLiterals(op))
                    .toList())
            .tag(subject.tagger().skipping(op.regions().get(0).entry().ops()))
            .tag(subject.tagger().changing(op.results()))
            .into(edits);
      }
    }
  }

  /** For bounds that are results of constant ops. */
  private static @Nullable Change byOperands(Op loop) {
    Value upper = loop.uses().get(1).value();
    Value step = loop.uses().get(2).value();
    long lower = Constants.integer(loop.uses().get(0).value()).orElseThrow();
    if (lower == 0) {
      return new Change.ReplaceUse(loop.uses().get(1), step);
    }
    return upper.uses().size() > 1 || lower < 0
        ? null
        : Change.replace(
            loop.tokens().span(Range.of(Constants.literalToken(upper))),
            Long.toString(lower + Constants.integer(step).orElseThrow()));
  }

  /** For bounds that the loop spells out, as in {@code %i = 4 to 32}. */
  private static @Nullable Change byLiterals(Op loop) {
    Tokens tokens = loop.tokens();
    int lower = tokens.find(loop.body(), Kind.EQUALS) + 1;
    OptionalLong start =
        Literals.at(tokens, lower).map(Constants::integer).orElse(OptionalLong.empty());
    return lower == 0 || start.isEmpty() || !tokens.is(lower + 1, "to")
        ? null
        : Literals.at(tokens, lower + 2)
            .map(upper -> Change.replace(upper.span(), Long.toString(start.getAsLong() + 1)))
            .orElse(null);
  }
}
