package dev.irreduce.reducer.internal.option;

import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.Tag;
import dev.irreduce.reducer.ExternalOracle.TritonOverride;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options: durations, sizes, regular expressions and enum constants. */
public final class Converters {
  private static final Pattern DURATION = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?)(ms|s|m|h|d|)");

  private Converters() {}

  /** Registers the converters with a command and with the subcommands that it has so far. */
  public static CommandLine register(CommandLine line) {
    return line.setExpandAtFiles(false)
        .registerConverter(Duration.class, Converters::duration)
        .registerConverter(Pattern.class, Converters::pattern)
        .registerConverter(Interesting.class, text -> choice(Interesting.class, text))
        .registerConverter(Signal.class, text -> choice(Signal.class, text))
        .registerConverter(Tag.class, text -> choice(Tag.class, text))
        .registerConverter(TritonOverride.class, text -> choice(TritonOverride.class, text));
  }

  static Duration duration(String text) {
    Matcher match = DURATION.matcher(text);
    double millis =
        !match.matches()
            ? 0
            : Double.parseDouble(match.group(1))
                * switch (match.group(2)) {
                  case "ms" -> 1;
                  case "m" -> 60e3;
                  case "h" -> 3600e3;
                  case "d" -> 86400e3;
                  default -> 1e3;
                };
    if (millis < 1) {
      throw new TypeConversionException(
          "'" + text + "' is not a duration such as 500ms, 30s, 10m or 8h");
    }
    return Duration.ofMillis(Math.min(Math.round(millis), Duration.ofDays(3650).toMillis()));
  }

  /** Reads a size such as 512M or 8G. */
  static final class Bytes implements ITypeConverter<Long> {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,6}(?:\\.\\d+)?) ?([KMGT])i?B?");

    @Override
    public Long convert(String text) {
      Matcher match = SIZE.matcher(text);
      if (!match.matches()) {
        throw new TypeConversionException("'" + text + "' is not a size such as 512M or 8G");
      }
      return Math.round(
          Double.parseDouble(match.group(1))
              * Math.pow(1024, 1 + "KMGT".indexOf(match.group(2).toUpperCase(Locale.ROOT))));
    }
  }

  static Pattern pattern(String text) {
    try {
      return Pattern.compile(text, Pattern.MULTILINE);
    } catch (PatternSyntaxException e) {
      throw new TypeConversionException(
          "'" + text + "' is not a regular expression: " + e.getDescription());
    }
  }

  /** An enum constant, spelled in lower case with hyphens. */
  static <E extends Enum<E>> E choice(Class<E> type, String text) {
    List<String> names =
        EnumSet.allOf(type).stream()
            .map(each -> each.name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .toList();
    int index = names.indexOf(text.replace('_', '-'));
    if (index < 0) {
      throw new TypeConversionException("'" + text + "' is not one of " + String.join(", ", names));
    }
    return type.getEnumConstants()[index];
  }
}
