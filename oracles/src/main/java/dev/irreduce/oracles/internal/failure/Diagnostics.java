package dev.irreduce.oracles.internal.failure;

import dev.irreduce.oracles.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Picks errors with a place out of a tool's output. */
public final class Diagnostics {
  private static final int LIMIT = 8;
  private static final Pattern PLAIN =
      Pattern.compile("(.{1,400}?):(\\d{1,9}):(\\d{1,9}): error: (.*)");
  private static final Pattern LOCATION =
      Pattern.compile("loc\\(.{0,400}?\"([^\"]*)\":(\\d{1,9}):(\\d{1,9}).{0,800}?: error: (.*)");

  /** The form of MLIR's Python bindings and of Flang. */
  private static final Pattern PLACE_LAST =
      Pattern.compile(" *error: (?:loc\\()?\"([^\"]*)\":(\\d{1,9}):(\\d{1,9})\\)?: (.*)");

  private Diagnostics() {}

  /** The first few. Those in the candidate itself get {@code fileName} in place of its path. */
  public static List<Diagnostic> in(String output, String fileName) {
    List<Diagnostic> found = new ArrayList<>();
    for (String line :
        output.lines().filter(text -> text.contains("error: ")).limit(LIMIT).toList()) {
      Matcher match =
          (line.startsWith("loc(")
                  ? LOCATION
                  : line.strip().startsWith("error: ") ? PLACE_LAST : PLAIN)
              .matcher(line);
      if (match.matches()) {
        String file = match.group(1);
        boolean own =
            file.endsWith("/work/" + fileName)
                || file.equals("./" + fileName)
                || file.equals("<stdin>")
                || file.equals("-");
        String message = match.group(4);
        found.add(
            new Diagnostic(
                own ? fileName : file,
                Integer.parseInt(match.group(2)),
                Integer.parseInt(match.group(3)),
                message.substring(0, Math.min(message.length(), 400))));
      }
    }
    return found;
  }
}
