package dev.irreduce.reducer.internal.pipeline;

import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes a test from a file's {@code // RUN:} lines, without what checks the compiler's output.
 *
 * <pre>
 * // RUN: mlir-opt %s --cse | FileCheck %s     becomes     mlir-opt {} --cse
 * </pre>
 */
public final class RunLines {
  private static final Pattern DIRECTIVE =
      Pattern.compile("(?m)^(?:\u00ef\u00bb\u00bf)?[ \\t]*//+[ \\t]*(?:RUN:(.*)|END\\.)");

  /** FileCheck reads comments that a reduction deletes, so it cannot be part of the test. */
  private static final Pattern CHECK =
      Pattern.compile("(?:^|(?:2>&1\\s*)?\\||&&)\\s*(?:\\S*/)?FileCheck(?:-\\d+)?(?:\\s.*)?$");

  private static final Pattern EXPECTS_FAILURE = Pattern.compile("^not\\s+(--crash\\s+)?");

  /** A percent sign and what follows. Inside quotes, lit replaces its own names too. */
  private static final Pattern SUBSTITUTION = Pattern.compile("%(%|\\{[^}]*}|[a-zA-Z]\\w*)");

  private static final String PIECE = "'([^']*)'|\"([^\"$`\\\\]*)\"|([^\\s'\"|&;<>()$`\\\\*?#]+)";
  private static final Pattern PIECES = Pattern.compile(PIECE);
  private static final Pattern WORD = Pattern.compile("(?:" + PIECE + ")++");

  private RunLines() {}

  /** The words of the test. They start a shell only if the lines need one. */
  public static List<String> commandOf(Source source, Path folder) {
    List<String> lines = linesOf(source, folder);
    // Beside other lines, one that starts with "not" checks that bad input is refused.
    List<String> plain =
        lines.stream().filter(line -> !EXPECTS_FAILURE.matcher(line).find()).toList();
    List<String> used =
        plain.isEmpty()
            ? lines.stream().map(line -> EXPECTS_FAILURE.matcher(line).replaceFirst("")).toList()
            : plain;
    String first = used.get(0);
    if (used.size() == 1
        && WORD.matcher(first).replaceAll("").isBlank()
        && !first.matches("\\w+=.*")) {
      return WORD.matcher(first).results().map(word -> unquoted(word.group())).toList();
    }
    return List.of("bash", "-c", "set -o pipefail; " + String.join(" && ", used));
  }

  private static String unquoted(String word) {
    return PIECES.matcher(word).replaceAll("$1$2$3");
  }

  private static List<String> linesOf(Source source, Path folder) {
    List<String> lines = new ArrayList<>();
    String open = "";
    Matcher directive = DIRECTIVE.matcher(source.raw());
    while (directive.find() && directive.group(1) != null) {
      String line = open + Source.decode(directive.group(1)).strip();
      open = line.endsWith("\\") ? line.substring(0, line.length() - 1) + " " : "";
      String command = CHECK.matcher(line).replaceFirst("").strip();
      if (open.isEmpty() && !command.isEmpty()) {
        lines.add(substituted(command, folder, source, directive.start()));
      }
    }
    InputErrors.require(open.isEmpty(), source.name() + ": its last RUN line ends in a backslash");
    InputErrors.require(
        !lines.isEmpty(), source.name() + ": has no '// RUN:' line with a command for --run-lines");
    return lines;
  }

  private static String substituted(String line, Path folder, Source source, int offset) {
    return SUBSTITUTION
        .matcher(line)
        .replaceAll(
            name ->
                Matcher.quoteReplacement(
                    switch (name.group(1)) {
                      case "%" -> "%";
                      case "s" -> TestCommand.PLACEHOLDER;
                      case "t" -> TestCommand.PLACEHOLDER + ".tmp";
                      case "S", "p" -> ShellWords.quote(folder.toAbsolutePath().toString());
                      default ->
                          name.group(1).matches("t\\d+")
                              ? TestCommand.PLACEHOLDER + ".tmp" + name.group(1).substring(1)
                              : refuse(name.group(), source, offset);
                    }));
  }

  private static String refuse(String name, Source source, int offset) {
    throw new ParseException(
        source.problem(
            offset,
            "only the test suite knows what "
                + name
                + " stands for; write it out in the RUN line, or give the command after --"));
  }
}
