package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.edit.Extents;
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
 * The last resort, which knows only lines, brackets and tokens. On a file that does not parse it is
 * the whole search; on one that does, most of what it proposes is invalid, so it gets few calls.
 */
final class DropTokens extends NamedPass {
  /** Above this, an edit for each token would take more memory than the program. */
  private static final int MANY_TOKENS = 200_000;

  private static final int RUNS = 1_000;

  DropTokens() {
    super(
        "drop-tokens", "Remove lines, bracket contents, list items and single tokens", Effort.ONCE);
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    Map<String, Integer> seen = new HashMap<>();
    Tokens tokens = subject.tokens();
    BiConsumer<Range, Double> drop =
        (range, risk) -> {
          String text = tokens.text(range);
          // Text and context name a place in a way that most other edits leave alone.
          String place =
              tokens
                      .text(
                          new Range(
                              Math.max(0, range.from() - 2),
                              Math.min(tokens.count(), range.to() + 1)))
                      .hashCode()
                  + "/"
                  + text.hashCode();
          Edit.of(
                  place + "/" + seen.merge(place, 1, Integer::sum),
                  "'"
                      + (text.length() > 40 ? text.substring(0, 37) + "..." : text)
                      + "' is not needed",
                  risk)
              .tag(Tag.RELAX)
              .add(range.isEmpty() ? null : Extents.erase(tokens, range))
              .into(edits);
        };
    if (subject.program().faults().isEmpty()) {
      subject.program().ops().forEach(op -> inHeader(op, drop));
    } else if (tokens.count() > MANY_TOKENS) {
      inRuns(tokens, drop);
    } else {
      anywhere(tokens, drop);
    }
  }

  /** Clauses of unknown ops, and entries of lists that hold no value. */
  private static void inHeader(Op op, BiConsumer<Range, Double> drop) {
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
      boolean nearValue =
          op.uses().stream()
              .anyMatch(use -> clause.contains(use.token()) || use.token() == clause.to());
      if (tokens.is(token, Kind.WORD) && !op.facts().isKnown() && !op.isGeneric() && !nearValue) {
        drop.accept(clause, Edit.DOUBTFUL);
      }
    }
    for (int open : new Header(op).dictionaries()) {
      for (Range entry : tokens.split(tokens.inside(open))) {
        if (tokens.is(entry.from() + 2, Kind.LSQUARE) || tokens.is(entry.from() + 2, Kind.LBRACE)) {
          drop.accept(
              op.facts().isListed() && !tokens.isDotted(entry.from())
                  ? new Range(0, 0)
                  : tokens.inside(entry.from() + 2),
              Edit.DOUBTFUL);
        }
      }
    }
  }

  /** Runs of about equal length, which end with a line unless that is very long. */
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
      }
    }
    for (int token = 0; token < tokens.count(); token++) {
      drop.accept(Range.of(token), Edit.EVEN + 0.2);
    }
  }

  @Override
  public int patience(EditContext subject) {
    return subject.program().faults().isEmpty() ? 6 : 500;
  }
}
