package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the places where a program spells types that have parameters. */
final class TypeSites {
  private static final Set<String> SHAPED =
      Set.of("tensor", "memref", "vector", "tile", "tuple", "complex");

  private TypeSites() {}

  /** The token ranges of each such type, by its text. Types inside others are included. */
  static Map<String, List<Range>> of(Program program) {
    Tokens tokens = program.tokens();
    Map<String, List<Range>> sites = new LinkedHashMap<>();
    for (int token = 0; token < tokens.count(); token++) {
      if (tokens.is(token + 1, Kind.LESS)
          && tokens.partner(token + 1) > 0
          && (tokens.is(token, Kind.BANG)
              || (tokens.is(token, Kind.WORD) && SHAPED.contains(tokens.text(token))))) {
        Range range = new Range(token, tokens.after(token + 1));
        sites.computeIfAbsent(tokens.text(range), text -> new ArrayList<>()).add(range);
      }
    }
    return sites;
  }

  /** Whether a constant lists its elements, so that its shape cannot change. */
  static boolean isPinned(Tokens tokens, Range site) {
    int before = tokens.is(site.from() - 1, Kind.COLON) ? tokens.partner(site.from() - 2) : -1;
    int list = before > 0 ? before + 1 : tokens.is(site.to(), Kind.EQUALS) ? site.to() + 3 : -1;
    return tokens.is(list - 2, "dense")
        && (tokens.is(list, Kind.LSQUARE) || tokens.is(list, Kind.STRING));
  }
}
