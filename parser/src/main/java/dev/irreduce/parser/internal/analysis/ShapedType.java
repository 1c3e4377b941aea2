package dev.irreduce.parser.internal.analysis;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A type such as {@code tensor<4x?xf32, #layout>}, taken apart.
 *
 * @param rest what follows the element type, from its comma on
 */
public record ShapedType(String name, List<String> dimensions, String element, String rest) {
  private static final Pattern START = Pattern.compile("(!?[\\w.]+)<\\s*");
  private static final Pattern DIMENSION = Pattern.compile("(\\d+|\\?|\\*|\\[\\d+])\\s*x\\s*");

  /** Takes apart any {@code name<...>}; without dimensions, its first parameter is the element. */
  public static Optional<ShapedType> parse(String type) {
    Matcher start = START.matcher(type);
    if (!start.lookingAt() || !type.endsWith(">")) {
      return Optional.empty();
    }
    List<String> dimensions = new ArrayList<>();
    int at = start.end();
    for (Matcher next = DIMENSION.matcher(type);
        next.region(at, type.length()).lookingAt();
        at = next.end()) {
      dimensions.add(next.group(1));
    }
    int end = at;
    for (int depth = 0; end < type.length() - 1 && (depth > 0 || type.charAt(end) != ','); end++) {
      char c = type.charAt(end);
      depth +=
          "<([{".indexOf(c) >= 0
              ? 1
              : ">)]}".indexOf(c) >= 0 && type.charAt(end - 1) != '-' ? -1 : 0;
    }
    return Optional.of(
        new ShapedType(
            start.group(1),
            dimensions,
            type.substring(at, end),
            type.substring(end, type.length() - 1)));
  }

  public ShapedType withElement(String other) {
    return new ShapedType(name, dimensions, other, rest);
  }

  public String text() {
    return name
        + "<"
        + dimensions.stream().map(size -> size + "x").collect(joining())
        + element
        + rest
        + ">";
  }
}
