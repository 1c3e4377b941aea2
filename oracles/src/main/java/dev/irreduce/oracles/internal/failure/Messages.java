package dev.irreduce.oracles.internal.failure;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Strips from a message what a reduction changes: names, numbers, types and paths. */
final class Messages {
  /** In a reason, this stands for any text. */
  static final String ANY = "...";

  private static final Pattern WORD = Pattern.compile("(?<=['\"`])[^'\"`]+(?=['\"`])|[\\w$]+");
  private static final int LONGEST = 600;
  private static final Pattern PARAMETERS = Pattern.compile("<[^<>]*>");
  private static final Pattern SCALAR = Pattern.compile("\\b([su]?i\\d+|[bt]?f\\d+\\w*)\\b");
  private static final Pattern QUOTED_TYPE =
      Pattern.compile("'(T|index|\\([^']*|[^' ]*\\x01[^']*|![^']*)'");

  private Messages() {}

  /** Replaces the words that are symbols or strings in the program. An op's name is neither. */
  static String withoutNames(String message, String program) {
    return WORD.matcher(message)
        .replaceAll(
            word -> {
              String name = Pattern.quote(word.group());
              Pattern use = Pattern.compile("@" + name + "(?![\\w$])|\"" + name + "\"(?!\\()");
              return use.matcher(program).find() ? ANY : Matcher.quoteReplacement(word.group());
            });
  }

  /** Whether the message has the parts between the wildcards of the pattern, in order. */
  static boolean fits(String pattern, String message) {
    int at = 0;
    for (String part : pattern.split(Pattern.quote(ANY), -1)) {
      at = message.indexOf(part, at);
      if (at < 0) {
        return false;
      }
      at += part.length();
    }
    return pattern.endsWith(ANY) || message.endsWith(pattern.replaceAll(".*\\.{3}", ""));
  }

  static String normalise(String message) {
    String text = message.substring(0, Math.min(message.length(), LONGEST)).replace("->", "to");
    for (String before = ""; !before.equals(text); ) {
      before = text;
      text = PARAMETERS.matcher(text).replaceAll("\u0001");
    }
    // An unclosed bracket is what clipping left of a long type.
    text =
        text.replaceAll("(?<=\\w)<.*", "\u0001")
            .replaceAll("(?<![\\w.])(\\.{0,2}/[\\w.+-]+){2,}", "PATH");
    text = QUOTED_TYPE.matcher(SCALAR.matcher(text).replaceAll("T")).replaceAll("'T'");
    return text.replaceAll("[!#]?[\\w.]*\u0001", "T")
        .replaceAll("([%@^])(\"[^\"]*\"|[\\w$.#-]+)", "$1_")
        .replaceAll("(?i)((?:symbol|function|callee|kernel)(?: named)? )(['\"])[^'\"]*\\2", "$1_")
        .replaceAll("\\b0x\\p{XDigit}+|-?\\b\\d[\\dx.]*(e[+-]?\\d+)?|(?<=\\b[td])\\d+\\b", "N")
        .replaceAll("([NT?])(, [NT?])+\\b", "$1")
        .replaceAll("\\s+", " ")
        .strip();
  }
}
