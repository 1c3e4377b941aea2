package dev.irreduce.parser.internal.facts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Says where in a custom op's text a type can be read, such as {@code element(first)}.
 *
 * @param steps functions to apply to what is read, innermost first
 * @param place where to read
 * @param literal the type itself, for {@link Place#LITERAL}
 * @param wrapper a type such as {@code !my.ref} whose parameter the rest gives, or empty
 */
public record TypeRule(List<Step> steps, Place place, String literal, String wrapper) {
  private static final Pattern WRAPPED = Pattern.compile("(![\\w.]+)<(.*)>");
  private static final Pattern CALL = Pattern.compile("(\\w+)\\((.*)\\)");
  private static final Map<String, List<List<TypeRule>>> PARSED = new ConcurrentHashMap<>();

  /** A place in an op's text. */
  public enum Place {
    /** The first of {@code arrow}, {@code target} and {@code each} that applies. */
    USUAL,
    /** The result's own entry in the list after the last arrow. */
    ARROW,
    /** The first type after the last arrow. */
    ARROW_FIRST,
    /** After {@code to} or {@code into}. */
    TARGET,
    /** The result's own entry in the list after the colon. */
    EACH,
    FIRST,
    SECOND,
    LAST,
    /** Straight after the op's name. */
    BARE,
    LITERAL,
    /** Nowhere, which leaves the type to be guessed. */
    UNKNOWN
  }

  /** A function on types. */
  public enum Step {
    ELEMENT,
    /** The same shape and encoding, of {@code i1}. */
    BOOL,
    /** The same shape and encoding, of what the pointers point to. */
    POINTEE
  }

  /**
   * Parses one list of alternatives ({@code a|b}) for each result ({@code a,b}).
   *
   * @throws IllegalArgumentException naming the part that is unknown
   */
  public static List<List<TypeRule>> parse(String text) {
    return PARSED.computeIfAbsent(
        text,
        key ->
            Arrays.stream(key.split(",", -1))
                .map(
                    result ->
                        Arrays.stream(result.split("\\|", -1)).map(TypeRule::parseOne).toList())
                .toList());
  }

  private static TypeRule parseOne(String text) {
    List<Step> steps = new ArrayList<>();
    Matcher wrapped = WRAPPED.matcher(text);
    String wrapper = wrapped.matches() ? wrapped.group(1) : "";
    String rest = wrapper.isEmpty() ? text : wrapped.group(2);
    for (Matcher call = CALL.matcher(rest); call.matches(); call = CALL.matcher(rest)) {
      steps.add(0, FactsReader.constant(Step.class, call.group(1), "type function"));
      rest = call.group(2);
    }
    if (rest.length() > 2 && rest.startsWith("'") && rest.endsWith("'")) {
      return new TypeRule(steps, Place.LITERAL, rest.substring(1, rest.length() - 1), wrapper);
    }
    return new TypeRule(steps, FactsReader.constant(Place.class, rest, "type place"), "", wrapper);
  }
}
