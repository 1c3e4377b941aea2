package dev.irreduce.reducer.internal.pipeline;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The file that MLIR's pass manager writes when a pass fails, split into its IR and its settings.
 *
 * @param ir the text without the reproducer's settings
 * @param flags the tool's flags that stand for the settings other than the pipeline
 */
public record Reproducer(Source ir, Pipeline pipeline, List<String> flags) {
  private static final Pattern START =
      Pattern.compile("(?m)^\\s*\"?mlir_reproducer\"?\\s*:\\s*\\{");
  private static final Pattern PIPELINE = Pattern.compile("\\bpipeline\\s*:\\s*\"");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(\\p{XDigit}{2}|.)");
  private static final Pattern EMPTY_SECTION =
      Pattern.compile("\\s*external_resources\\s*:\\s*\\{\\s*},?");
  private static final Pattern EMPTY_METADATA = Pattern.compile("\\s*\\{-#\\s*#-}");

  /** Before MLIR 16, the settings were a comment. */
  private static final Pattern COMMENT =
      Pattern.compile("(?m)^// configuration: --?pass-pipeline='(.*)'(.*)\\R");

  /**
   * Reads a reproducer, or returns empty if the text is not one.
   *
   * @throws ParseException if its pipeline is malformed
   */
  public static Optional<Reproducer> in(Source source) {
    String text = source.raw();
    int name = text.lastIndexOf("mlir_reproducer");
    Matcher start = START.matcher(text).region(text.lastIndexOf('\n', name) + 1, text.length());
    if (name >= 0 && start.lookingAt()) {
      return Optional.of(ofResource(source, start.start(), start.end()));
    }
    Matcher comment = COMMENT.matcher(text);
    if (!text.contains("// configuration: ") || !comment.find()) {
      return Optional.empty();
    }
    return Optional.of(
        new Reproducer(
            source.withRaw(text.substring(0, comment.start()) + text.substring(comment.end())),
            Pipeline.parse(source, comment.start(1), comment.end(1)).unwrapped().wrapped(),
            comment.group(2).contains("disable-threading")
                ? List.of("--mlir-disable-threading")
                : List.of()));
  }

  private static Reproducer ofResource(Source source, int from, int inside) {
    String text = source.raw();
    Matcher key = PIPELINE.matcher(text);
    if (!key.find(inside)) {
      throw new ParseException(source.problem(inside - 1, "this reproducer has no pipeline"));
    }
    int close = key.end();
    while (close < text.length() && text.charAt(close) != '"' && text.charAt(close) != '\n') {
      close += text.charAt(close) == '\\' ? 2 : 1;
    }
    int end = text.indexOf('}', close);
    if (end < 0 || text.charAt(close) != '"') {
      throw new ParseException(source.problem(key.end() - 1, "this reproducer is cut short"));
    }
    String written = text.substring(key.end(), close);
    Pipeline pipeline =
        written.contains("\\")
            ? Pipeline.parse(source.name() + " (its pipeline)", Source.decode(unescaped(written)))
            : Pipeline.parse(source, key.end(), close);
    String settings = text.substring(inside, key.start()) + text.substring(close, end);
    List<String> flags = new ArrayList<>();
    if (Pattern.compile("disable_threading\\s*:\\s*true").matcher(settings).find()) {
      flags.add("--mlir-disable-threading");
    }
    if (Pattern.compile("verify_each\\s*:\\s*false").matcher(settings).find()) {
      flags.add("--verify-each=false");
    }
    return new Reproducer(source.withRaw(without(text, from, end + 1)), pipeline, flags);
  }

  private static String unescaped(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    match.group(1).length() == 2
                        ? Character.toString(Integer.parseInt(match.group(1), 16))
                        : match.group(1)));
  }

  /** Removes an entry from the file metadata, and the sections that this leaves empty. */
  private static String without(String text, int from, int to) {
    int metadata = Math.max(0, text.lastIndexOf("{-#", from));
    String rest = text.substring(metadata, from) + text.substring(to).replaceFirst("\\A\\s*,", "");
    rest = EMPTY_SECTION.matcher(rest).replaceFirst("").replaceFirst(",(\\s*(}|#-}))", "$1");
    return (text.substring(0, metadata) + EMPTY_METADATA.matcher(rest).replaceFirst(""))
            .stripTrailing()
        + "\n";
  }
}
