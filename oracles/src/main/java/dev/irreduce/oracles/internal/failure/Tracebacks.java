package dev.irreduce.oracles.internal.failure;

import dev.irreduce.oracles.Signal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the root cause from a chain of Python exceptions. */
final class Tracebacks {
  private static final Pattern SITE = Pattern.compile(" +File \"(.*)\", line (\\d+).*");
  private static final Pattern EXCEPTION = Pattern.compile("(?:[\\w.]+\\.)?(\\w+)(?:: *(.*))?");

  private Tracebacks() {}

  /** The first exception of the chain, at the innermost place that is not in a library. */
  static Optional<FailureSignature> rootCause(List<String> lines) {
    int start = lines.indexOf("Traceback (most recent call last):");
    String site = "";
    for (String line : start < 0 ? List.<String>of() : lines.subList(start + 1, lines.size())) {
      Matcher place = SITE.matcher(line);
      Matcher exception = EXCEPTION.matcher(line);
      if (place.matches()
          && (site.isEmpty()
              || !place.group(1).matches(".*/(site|dist)-packages/.*|.*/lib/python.*|<.*"))) {
        site = " (at " + place.group(1).replaceAll(".*/", "") + ":" + place.group(2) + ")";
      } else if (exception.matches()) {
        String text =
            exception.group(1) + (exception.group(2) == null ? "" : ": " + exception.group(2));
        Signal signal =
            exception.group(1).equals("AssertionError")
                ? Signal.WRONG_RESULT
                : Signal.COMPILE_FAILURE;
        return Optional.of(
            new FailureSignature(
                signal, List.of(Messages.normalise(text)), List.of(), text + site, false));
      }
    }
    return Optional.empty();
  }
}
