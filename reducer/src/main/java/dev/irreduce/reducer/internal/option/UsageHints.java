package dev.irreduce.reducer.internal.option;

import java.io.File;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Advice for a mistyped command line, above all one that was written for another reducer. */
public final class UsageHints {
  private static final Pattern OTHER_REDUCERS_OPTION =
      Pattern.compile(
          "--?(reduction-tree|opt-reduction-pass|test|test-arg|test-must-fail|not-c|n|commands|parallelism)(=.*)?",
          Pattern.DOTALL);

  private UsageHints() {}

  /**
   * {@code -oFILE} names an output, but {@code -oracle} and {@code -opt-reduction-pass} are long
   * options with a dash too few.
   */
  public static void refuseLongOptionsWithOneDash(CommandLine command) {
    ParseResult parsed = command.getParseResult();
    if (parsed.hasMatchedOption("-o")) {
      String word = "-o" + parsed.matchedOption("-o").originalStringValues().get(0);
      boolean isLongOption =
          OTHER_REDUCERS_OPTION.matcher(word).matches()
              || command.getCommandSpec().optionsMap().containsKey("-" + word.split("=", 2)[0]);
      if (isLongOption && parsed.originalArgs().contains(word)) {
        throw new UnmatchedArgumentException(command, List.of(word));
      }
    }
  }

  /** What to print after the error message. */
  public static String advice(ParameterException problem) {
    CommandLine command = problem.getCommandLine();
    String help = "See '" + command.getCommandSpec().qualifiedName() + " --help' or --help-all.";
    if (!(problem instanceof UnmatchedArgumentException unmatched)) {
      return help;
    }
    if (command.getParent() == null
        && unmatched.getUnmatched().stream()
            .anyMatch(
                word ->
                    OTHER_REDUCERS_OPTION.matcher(word).matches()
                        || (!unmatched.isUnknownOption() && new File(word).exists()))) {
      return "A script written for another reducer works as it is:\n"
          + "  reduce FILE --oracle SCRIPT [--oracle-arg ARG]...\n"
          + help;
    }
    List<String> near = unmatched.isUnknownOption() ? unmatched.getSuggestions() : List.of();
    return (near.isEmpty() ? "" : "Options that start alike: " + String.join(", ", near) + "\n")
        + help;
  }
}
