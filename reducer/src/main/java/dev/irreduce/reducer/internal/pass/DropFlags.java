package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Removes an optional part of a custom op: a keyword that the facts list as a flag, a {@code key =
 * word} clause, or the name of a module that nothing refers to.
 */
final class DropFlags extends NamedPass {
  DropFlags() {
    super(
        "drop-flags",
        "Remove a keyword such as private, nsw or fastmath<fast>, or a key = value clause",
        CallBudget.ONCE);
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    Tokens tokens = subject.tokens();
    FactTable facts = subject.program().facts();
    for (Op op : subject.program().ops()) {
      if (op.isGeneric()) {
        continue;
      }
      FunctionSignature function = FunctionSignature.of(op);
      for (int token = op.body().from();
          token < op.body().to();
          token = tokens.is(token, Kind.COLON) ? tokens.typeEnd(token + 1) : tokens.after(token)) {
        Range flag = flagAt(op, token, facts);
        boolean mustBePrivate =
            function != null && !function.hasBody() && tokens.is(token, "private");
        if (flag != null && !mustBePrivate) {
          boolean visibility = op.symbol().isPresent() && token <= op.symbolToken();
          Edit.of(
                  Edit.nameOf(op) + tokens.text(token),
                  tokens.text(token) + " on " + op + " does not matter",
                  visibility ? Edit.LIKELY : Edit.EVEN)
              .tag(visibility ? Tag.REPLACE : Tag.RELAX)
              .add(Extents.erase(tokens, flag))
              .into(edits);
        }
      }
    }
  }

  private static @Nullable Range flagAt(Op op, int token, FactTable facts) {
    Tokens tokens = op.tokens();
    if (token == op.symbolToken()
        && op.has(Trait.MODULE)
        && op.referrers().isEmpty()
        && FactTable.dialectOf(op.name()).equals(facts.topLevelDialect())) {
      return Range.of(token);
    }
    boolean word = tokens.is(token, Kind.WORD);
    if ((word || tokens.is(token, Kind.STRING))
        && facts.has(FactTable.Word.FLAG, tokens.unquoted(token))) {
      boolean hasParameters =
          tokens.touchesPrevious(token + 1)
              && (tokens.is(token + 1, Kind.LESS) || tokens.is(token + 1, Kind.LPAREN));
      return new Range(token, hasParameters ? tokens.after(token + 1) : token + 1);
    }
    if (word && tokens.is(token + 1, Kind.EQUALS)) {
      int from = tokens.is(token - 1, Kind.COMMA) ? token - 1 : token;
      if (tokens.is(token + 2, Kind.WORD) && tokens.typeEnd(token + 2) <= op.body().to()) {
        return new Range(from, tokens.typeEnd(token + 2));
      }
      // A last clause that lists words, such as `, precision = [DEFAULT, DEFAULT]`.
      int end = tokens.after(token + 2);
      if (tokens.is(token + 2, Kind.LSQUARE)
          && tokens.is(token + 3, Kind.WORD)
          && tokens.is(end, Kind.COLON)) {
        return new Range(from, end);
      }
    }
    return null;
  }
}
