package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Literal;
import dev.irreduce.parser.Located;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.Literals;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

/**
 * Replaces the number in a constant op by one or zero, and removes offsets such as the {@code + 4}
 * in {@code %buffer[%i + 4]}.
 */
final class ShrinkNumbers extends NamedPass {
  ShrinkNumbers() {
    super(
        "shrink-numbers",
        "Make a constant zero or one, and drop offsets from subscripts",
        CallBudget.onceUpTo(6));
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    Tokens tokens = subject.tokens();
    for (Op op : subject.editableOps()) {
      op.forEachOwnToken(
          token -> {
            Located<Literal> number =
                tokens.is(token, Kind.NUMBER) ? Literals.at(tokens, token).orElse(null) : null;
            if (number == null || Literals.decimal(number.value()).isEmpty()) {
              return;
            }
            boolean signed =
                tokens.is(token - 1, "-") || tokens.is(token - 1, "+") || tokens.is(token - 1, "*");
            String target = Edit.nameOf(op) + "@" + (token - op.nameToken());
            if (signed && tokens.is(token - 2, Kind.VALUE)) {
              Edit.of(target, "the offset in " + op + " does not matter", Edit.EVEN)
                  .variant(tokens.text(token))
                  .tag(Tag.RELAX)
                  .add(Extents.erase(tokens, new Range(token - 1, token + 1)))
                  .into(edits);
            } else if (op.seems(Trait.CONSTANT) && isLiteral(tokens, token, signed)) {
              shrink(op, number, target, subject, edits);
            }
          });
    }
  }

  /** Whether a number is the constant's value, and not a size in its type or an item of a list. */
  private static boolean isLiteral(Tokens tokens, int token, boolean signed) {
    int before = signed ? token - 2 : token - 1;
    return !tokens.is(token + 1, "x")
        && !tokens.is(before, Kind.COMMA)
        && !tokens.is(before, Kind.LSQUARE);
  }

  private static void shrink(
      Op op, Located<Literal> number, String target, EditContext subject, List<Edit> edits) {
    String text = subject.tokens().text(number.span());
    double value = Literals.decimal(number.value()).orElseThrow().doubleValue();
    // 1.000000e+00 is one already, and only needs a shorter spelling.
    boolean onlyRespelled = (value == 0 || value == 1) && !text.startsWith("-");
    for (int smaller : onlyRespelled ? List.of((int) value) : List.of(1, 0)) {
      String shorter = Literals.of(smaller, number.value() instanceof Literal.Real).text();
      if (!text.equals(shorter)) {
        Edit.of(
                target,
                op + " can be " + smaller,
                onlyRespelled ? Edit.SAFE : Edit.LIKELY + 0.2 * (1 - smaller))
            .variant(text + ">" + smaller)
            .tag(onlyRespelled ? Tag.PRESERVE : subject.tagger().changing(op.results()))
            .tag(op.has(Trait.CONSTANT) ? Tag.PRESERVE : Tag.RELAX)
            .add(Change.replace(number.span(), shorter))
            .into(edits);
      }
    }
  }
}
