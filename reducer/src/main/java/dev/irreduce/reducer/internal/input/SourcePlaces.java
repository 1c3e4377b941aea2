package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.internal.model.Alias;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Reads the places in a user's source code that an op's {@code loc(...)} names. */
public final class SourcePlaces {
  /**
   * Aliases may refer to each other in a circle, so only this many parts of a location are read.
   */
  private static final int MOST_PARTS = 1000;

  private SourcePlaces() {}

  /** Each as {@code file:line}. For inlined code, the op's own line is first, then its callers. */
  public static List<String> of(Op op, Program program) {
    Tokens tokens = program.tokens();
    List<String> places = new ArrayList<>();
    Deque<Range> open = new ArrayDeque<>(List.of(new Range(op.body().to(), op.range().to())));
    for (int parts = 0; !open.isEmpty() && parts < MOST_PARTS; parts++) {
      Range range = open.pop();
      for (int token = range.from(); token < range.to(); token++) {
        Alias alias = program.aliasAt(token);
        if (alias != null) {
          open.push(new Range(token + 1, range.to()));
          open.push(alias.value());
          break;
        }
        if (tokens.is(token, Kind.STRING) && tokens.is(token + 1, Kind.COLON)) {
          places.add(Source.decode(tokens.unquoted(token)) + ":" + tokens.text(token + 2));
        }
      }
    }
    return places;
  }
}
