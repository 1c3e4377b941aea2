package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A {@link Labels label} cut into words, which can be crossed out. A type, a number with its sign,
 * or a dictionary is one word, and so is each other bracket or mark.
 */
final class Words {
  private static final String CROSSED_OUT = "";
  private static final Pattern OF_A_DIALECT = Pattern.compile("(?s)[#!]\\w+\\.([\\w.]+(<.*>)?)");

  /** Without a space, the arrow's dash would be read as part of the name. */
  private static final Pattern NAME_BEFORE_ARROW = Pattern.compile("([#!][\\w$.]++|[%^])->");

  private final List<String> words = new ArrayList<>();

  /** The entries of the dictionaries that stand outside all brackets. Those are not words. */
  final Map<String, String> attributes = new HashMap<>();

  /** Cuts a label up. Dictionaries are set apart only if it is that of a whole op. */
  Words(String label, boolean wholeOp) {
    Tokens tokens = new Tokens(NAME_BEFORE_ARROW.matcher(label).replaceAll("$1 ->"));
    for (int at = 0, nested = 0, end; at < tokens.count(); at = end) {
      int brace = tokens.is(at, Kind.LESS) ? at + 1 : at;
      end = endOfWord(tokens, at);
      if (wholeOp && at >= nested && isDictionary(tokens, brace)) {
        for (Range entry : tokens.split(tokens.inside(brace))) {
          Range value = new Range(Math.min(entry.from() + 2, entry.to()), entry.to());
          attributes.put(tokens.unquoted(entry.from()), tokens.text(value));
        }
      } else {
        words.add(tokens.text(new Range(at, end)));
        nested = Math.max(nested, tokens.after(at));
      }
    }
  }

  private static boolean isDictionary(Tokens tokens, int brace) {
    return tokens.is(brace, Kind.LBRACE)
        && tokens.partner(brace) > 0
        && (tokens.is(brace + 1, Kind.WORD) || tokens.is(brace + 1, Kind.STRING));
  }

  private static int endOfWord(Tokens tokens, int at) {
    return switch (tokens.kind(at)) {
      case LBRACE, LESS -> tokens.after(at);
      case WORD, BANG, HASH -> tokens.is(at + 1, Kind.LESS) ? tokens.after(at + 1) : at + 1;
      default -> tokens.is(at, "-") && tokens.is(at + 1, Kind.NUMBER) ? at + 2 : at + 1;
    };
  }

  /** The words that are not crossed out. */
  List<String> left() {
    return words.stream().filter(word -> !word.equals(CROSSED_OUT)).toList();
  }

  /**
   * Crosses out the first place that reads as this text.
   *
   * @param key if not empty, the text counts only after this name, as in {@code key = text} or
   *     {@code key(text)}, and the name is crossed out too
   * @return where the text starts, or -1 if it is not there
   */
  int crossOut(String text, String key) {
    List<String> wanted = new Words(text, false).words;
    for (int at = 0; !wanted.isEmpty() && at + wanted.size() <= words.size(); at++) {
      int same = 0;
      while (same < wanted.size() && areAlike(words.get(at + same), wanted.get(same))) {
        same++;
      }
      int name = at > 1 && words.get(at - 1).matches("[=(:]") ? at - 2 : at - 1;
      if (same == wanted.size() && (key.isEmpty() || (name >= 0 && names(words.get(name), key)))) {
        Collections.fill(words.subList(key.isEmpty() ? at : name, at + same), CROSSED_OUT);
        return at;
      }
    }
    return -1;
  }

  /**
   * Custom syntax may say {@code tile_sizes} for {@code tileSizes}, or {@code low} for {@code
   * static_low}.
   */
  private static boolean names(String word, String key) {
    String plain = word.replace("_", "").toLowerCase(Locale.ROOT);
    return !plain.isEmpty()
        && (key.replace("_", "").equalsIgnoreCase(plain) || key.equals("static_" + word));
  }

  /** {@code !tt.ptr<f32>} may be shortened to {@code ptr<f32>} or {@code <f32>}. */
  static boolean areAlike(String one, String other) {
    return one.equals(other) || isShortFor(one, other) || isShortFor(other, one);
  }

  private static boolean isShortFor(String brief, String full) {
    if (brief.isEmpty() || !full.endsWith(brief)) {
      return false;
    }
    Matcher parts = OF_A_DIALECT.matcher(full);
    return parts.matches() && (brief.equals(parts.group(1)) || brief.equals(parts.group(2)));
  }
}
