package dev.irreduce.reducer.internal.pipeline;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.syntax.PipelineSyntax;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An opt tool's command line, split into its passes and the words around them.
 *
 * @param before the words before the passes, from the tool on
 * @param after the other words
 * @param asFlags whether each pass is a flag of its own, or else all are one {@code
 *     --pass-pipeline}
 */
public record OptCommand(
    List<String> before, Pipeline pipeline, List<String> after, boolean asFlags) {
  private static final Pattern FLAG = Pattern.compile("--?(\\w[\\w.-]*)(?:=(.*))?", Pattern.DOTALL);
  private static final Pattern PIPELINE = Pattern.compile("pass-pipeline|p");

  /** Flags of every opt tool that are not passes, in case the tool's help is not available. */
  private static final Pattern USUAL_OPTION =
      Pattern.compile(
          "(mlir|verify|debug|load|emit|output|log)(-.*)?|o|allow-unregistered-dialect|split-input-file"
              + "|no-implicit-module|irdl-file|dump-pass-pipeline|run-reproducer");

  /** Flags that would keep the tool from printing plain IR on standard output. */
  private static final Pattern DIVERTS_OUTPUT =
      Pattern.compile(
          "--?(o|emit-bytecode.*|verify-diagnostics|mlir-elide-.*|mlir-print-skip-regions)(=.*)?");

  private static final Pattern HELP_OPTION = Pattern.compile("(?m)^  --?(\\w[\\w.-]*)");

  /**
   * Reads a command line.
   *
   * @param help the tool's {@code --help}, which tells its options from its passes; may be empty
   * @throws ParseException if a pipeline or a pass's options are malformed
   */
  public static OptCommand parse(List<String> words, String help) {
    Set<String> options =
        HELP_OPTION.matcher(help).results().map(match -> match.group(1)).collect(toSet());
    for (int i = 1; i < words.size(); i++) {
      Matcher flag = FLAG.matcher(words.get(i));
      if (flag.matches() && PIPELINE.matcher(flag.group(1)).matches()) {
        boolean separate = flag.group(2) == null && i + 1 < words.size();
        return new OptCommand(
            words.subList(0, i),
            Pipeline.parse(
                "--pass-pipeline",
                separate ? words.get(i + 1) : requireNonNullElse(flag.group(2), "")),
            words.subList(separate ? i + 2 : i + 1, words.size()),
            false);
      }
    }
    List<String> before = new ArrayList<>();
    List<String> after = new ArrayList<>();
    List<Pipeline.Entry> passes = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      Matcher flag = FLAG.matcher(words.get(i));
      if (i > 0
          && flag.matches()
          && !takesNextWord(words, i)
          // A number may follow an option directly, as in `-O2`.
          && !options.contains(flag.group(1).replaceFirst("^(\\w)\\d+$", "$1"))
          && (!USUAL_OPTION.matcher(flag.group(1)).matches()
              || help.contains("      --" + flag.group(1) + " "))) {
        passes.add(entry(flag.group(1), requireNonNullElse(flag.group(2), "")));
      } else {
        (passes.isEmpty() && !words.get(i).equals(TestCommand.PLACEHOLDER) && after.isEmpty()
                ? before
                : after)
            .add(words.get(i));
      }
    }
    return new OptCommand(before, new Pipeline(passes), after, true);
  }

  /** Whether the word after a flag is that flag's value. */
  public static boolean takesNextWord(List<String> words, int flag) {
    return !words.get(flag).contains("=")
        && flag + 1 < words.size()
        && isValue(words.get(flag + 1));
  }

  private static boolean isValue(String word) {
    return !word.startsWith("-")
        && !word.equals(TestCommand.PLACEHOLDER)
        && !word.equals(TestCommand.LIT_PLACEHOLDER);
  }

  private static Pipeline.Entry entry(String name, String options) {
    // Most flags have no options, and then a run need not spend time on loading the parser.
    return new Pipeline.Entry(
        List.of(),
        name,
        options.isEmpty()
            ? List.of()
            : PipelineSyntax.readOptions(Source.of("--" + name, options)));
  }

  public OptCommand with(Pipeline other) {
    return new OptCommand(before, other, after, asFlags);
  }

  /** The same command with this nested pipeline as one {@code --pass-pipeline} flag. */
  public OptCommand spelledOut(Pipeline anchored) {
    return new OptCommand(before, anchored, after, false);
  }

  /** The same command, made to print its result as text on standard output. */
  public OptCommand printing() {
    return new OptCommand(undiverted(before), pipeline, undiverted(after), asFlags);
  }

  private static List<String> undiverted(List<String> words) {
    return IntStream.range(0, words.size())
        .filter(i -> !DIVERTS_OUTPUT.matcher(words.get(i)).matches())
        .filter(i -> i == 0 || !words.get(i - 1).matches("--?o"))
        .mapToObj(words::get)
        .toList();
  }

  public List<String> words() {
    Stream<String> passes =
        asFlags || pipeline.size() == 0
            ? pipeline.entries().stream()
                .map(
                    entry ->
                        "--"
                            + entry.name()
                            + (entry.options().isEmpty()
                                ? ""
                                : "=" + String.join(" ", entry.options())))
            : Stream.of("--pass-pipeline=" + pipeline);
    return Stream.of(before.stream(), passes, after.stream()).flatMap(part -> part).toList();
  }
}
