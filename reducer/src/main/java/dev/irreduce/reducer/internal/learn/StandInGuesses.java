package dev.irreduce.reducer.internal.learn;

import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Range;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds ops that make a value from nothing, and turns them into stand-ins. {@code my.undef i32}
 * gives {@code my.undef $type}, and {@code my.const 7 : i32} gives {@code my.const 1 : $type}. An
 * op in generic syntax gives a stand-in in that syntax.
 */
final class StandInGuesses {
  private static final Pattern ONLY_A_TYPE = Pattern.compile("[\\s():>-]*\\$type");
  private static final Pattern NUMBER_AND_TYPE =
      Pattern.compile("([\\s(]*|\\(\\) <?\\{\\w+ = )-?\\d[\\w.+-]*((?:[\\s():}>-]+\\$type)+)");
  private static final Pattern UNDEFINED = Pattern.compile("(?i).*(undef|poison).*");
  private static final String INTEGER = "i(8|16|32|64)";
  private static final String FLOAT = "b?f(16|32|64)";

  /** A longer op holds weights, which are slow to search and make no stand-in. */
  private static final int MOST_BYTES = 100_000;

  private StandInGuesses() {}

  static List<Guess> of(String name, List<Op> ops, TypeGuesses types) {
    Map<String, String> byPattern = new LinkedHashMap<>();
    for (Op op : TypeGuesses.few(ops)) {
      if (op.results().size() != 1 || !op.uses().isEmpty()) {
        continue;
      }
      ValueType type = types.settled(op.results().get(0));
      if (type == null || op.span().length() > MOST_BYTES) {
        continue;
      }
      String text = op.tokens().text(new Range(op.nameToken(), op.body().to()));
      String rest =
          text.substring(op.tokens().text(op.nameToken()).length())
              .replace(type.text(), "$type")
              .replaceAll("\\s+", " ");
      String standIn = op.isGeneric() ? '"' + name + '"' : name;
      Matcher number = NUMBER_AND_TYPE.matcher(rest);
      String head = type.key().split("<", 2)[0];
      if (ONLY_A_TYPE.matcher(rest).matches() && UNDEFINED.matcher(name).matches()) {
        byPattern.putIfAbsent("poison .*", standIn + rest);
      } else if (ONLY_A_TYPE.matcher(rest).matches() && type.key().matches("[!\\w.]+<.*")) {
        // A dynamic size may need an operand.
        byPattern.putIfAbsent("any " + head.replace(".", "\\.") + "<[^?]*", standIn + rest);
      } else if (number.matches()) {
        for (String pattern : List.of(INTEGER, "index", FLOAT)) {
          if (type.key().matches(pattern)) {
            String one = pattern.equals(FLOAT) ? "1.0" : "1";
            byPattern.putIfAbsent(
                "any " + pattern, standIn + number.group(1) + one + number.group(2));
          }
        }
      }
    }
    List<Guess> guesses = new ArrayList<>();
    byPattern.forEach(
        (pattern, text) ->
            guesses.add(
                new Guess(
                    name,
                    "stand-in " + pattern + " => " + text,
                    "From the input: it makes such a value without operands.")));
    return guesses;
  }
}
