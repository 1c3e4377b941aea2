package dev.irreduce.reducer.internal.edit;

import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.List;
import java.util.stream.IntStream;

/** Changes the visibility of a symbol. */
public final class Visibility {
  private Visibility() {}

  /**
   * Makes a private symbol public, so that it is not erased as dead once its last user has gone.
   */
  public static List<Change> publish(Op symbol) {
    Tokens tokens = symbol.tokens();
    if (!FunctionSignature.isPrivate(symbol)) {
      return List.of();
    }
    if (symbol.isGeneric()) {
      return new Header(symbol)
          .entry("sym_visibility").stream()
              .<Change>map(entry -> new Change.DropItem(entry.slot()))
              .toList();
    }
    // A word in brackets, as in `{type = private}`, is no visibility.
    return IntStream.iterate(
            symbol.nameToken(), token -> token < symbol.symbolToken(), tokens::after)
        .filter(token -> tokens.is(token, "private") || tokens.is(token, "internal"))
        .mapToObj(token -> Extents.erase(tokens, Range.of(token)))
        .toList();
  }
}
