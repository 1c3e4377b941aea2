package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Removes lines, bracket contents and tokens without knowing what they mean. For a file that does
 * not parse, this is the whole search. Otherwise most of its edits are invalid, so it gets few
 * calls.
 */
final class DropTokens extends NamedPass {
  /** Above this, an edit for each token would take more memory than the program. */
  private static final int MANY_TOKENS = 200_000;

  private static final int RUNS = 1_000;

  DropTokens() {
    super(
        "drop-tokens",
        "Remove lines, bracket contents, list items and single tokens",
        CallBudget.ONCE);
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Map<String, Integer> seen = new HashMap<>();
    Tokens tokens = context.tokens();
    BiConsumer<Range, Double> drop =
        (range, risk) -> {
          if (range.isEmpty()) {
            return;
          }
          String text = tokens.text(range);
          // Offsets move with every edit, so the target is named by its text and the text around
          // it.
          Range around =
              new Range(Math.max(0, range.from() - 2), Math.min(tokens.count(), range.to() + 1));
          String place = tokens.text(around).hashCode() + "/" + text.hashCode();
          String target = place + "/" + seen.merge(place, 1, Integer::sum);
          String shown = text.length() > 40 ? text.substring(0, 37) + "..." : text;
          Edit.of(target, "'" + shown + "' is not needed", risk)
              .tag(Tag.RELAX)
              .add(Extents.erase(tokens, range))
              .into(edits);
        };
    if (!isText(context)) {
      context.program().ops().forEach(op -> inHeader(op, context.program().facts(), drop));
    } else if (tokens.count() > MANY_TOKENS) {
      inRuns(tokens, drop);
    } else {
      anywhere(tokens, drop);
    }
  }

  /** Proposes the clauses of an unknown op, and the contents of list or dictionary attributes. */
  private static void inHeader(Op op, FactTable facts, BiConsumer<Range, Double> drop) {
    Tokens tokens = op.tokens();
    for (int token = op.body().from();
        token < op.body().to() && !tokens.is(token, Kind.COLON) && !tokens.is(token, Kind.ARROW);
        token = tokens.after(token)) {
      int next = token + 1;
      boolean grouped =
          tokens.is(next, Kind.LPAREN)
              || tokens.is(next, Kind.LSQUARE)
              || tokens.is(next, Kind.LESS);
      Range clause = new Range(token, grouped ? tokens.after(next) : next);
      // A word before an operand is part of the op's fixed syntax.
      boolean nearValue = !op.usesIn(new Range(token, clause.to() + 1)).isEmpty();
      if (tokens.is(token, Kind.WORD)
          && !op.facts().isKnown()
          && !op.isGeneric()
          && !nearValue
          && !isFixed(op, clause, facts)) {
        drop.accept(clause, Edit.DOUBTFUL);
      }
    }
    for (int open : new Header(op).dictionaries()) {
      for (Range entry : tokens.split(tokens.inside(open))) {
        int value = entry.from() + 2;
        if (entry.contains(value)
            && (tokens.is(value, Kind.LSQUARE) || tokens.is(value, Kind.LBRACE))
            && (!op.facts().isListed() || tokens.isDotted(entry.from()))) {
          drop.accept(tokens.inside(value), Edit.DOUBTFUL);
        }
      }
    }
  }

  /**
   * Whether a word cannot go alone: it is a key, joins two parts, is a constant's value or type, or
   * is a flag, which {@link DropFlags} proposes.
   */
  private static boolean isFixed(Op op, Range clause, FactTable facts) {
    Tokens tokens = op.tokens();
    String word = tokens.text(clause.from());
    return tokens.is(clause.to(), Kind.EQUALS)
        || (op.uses().isEmpty()
            && clause.from() == op.body().from()
            && tokens.is(clause.from() + 1, Kind.LESS))
        || (facts.isClause(word) && clause.size() == 1)
        || facts.has(FactTable.Word.FLAG, word);
  }

  /** Proposes runs of tokens of about equal length, which end at a line end where they can. */
  private static void inRuns(Tokens tokens, BiConsumer<Range, Double> drop) {
    int length = tokens.count() / RUNS;
    for (int from = 0, to = 1; to <= tokens.count(); to++) {
      if (to == tokens.count() || to - from >= (tokens.startsLine(to) ? length : 2 * length)) {
        drop.accept(new Range(from, to), Edit.LIKELY);
        from = to;
      }
    }
  }

  private static void anywhere(Tokens tokens, BiConsumer<Range, Double> drop) {
    for (int token = 0, line = 0; token < tokens.count(); token++) {
      if (tokens.startsLine(token + 1)) {
        drop.accept(new Range(line, token + 1), Edit.LIKELY);
        line = token + 1;
      }
    }
    for (int token = 0; token < tokens.count(); token++) {
      if (tokens.partner(token) > token) {
        drop.accept(tokens.inside(token), Edit.EVEN);
        drop.accept(tokens.group(token), Edit.EVEN + 0.1);
        if (tokens.is(token - 1, Kind.WORD)) {
          drop.accept(new Range(token - 1, tokens.after(token)), Edit.EVEN);
        }
      }
    }
    for (int token = 0; token < tokens.count(); token++) {
      drop.accept(Range.of(token), Edit.EVEN + 0.2);
      if (tokens.is(token, Kind.VALUE) && tokens.is(token + 1, Kind.EQUALS)) {
        drop.accept(new Range(token, token + 2), Edit.EVEN);
      }
    }
  }

  @Override
  public int patience(EditContext context) {
    return isText(context) ? 500 : 6;
  }

  private static boolean isText(EditContext context) {
    return !context.program().faults().isEmpty() || context.knowledge().failsInParser();
  }
}
