package dev.irreduce.reducer.internal.cli;

import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Helps those who type what another reducer takes. */
final class UsageHints {
  private static final Pattern FOREIGN =
      Pattern.compile(
          "--?(reduction-tree|opt-reduction-pass|test|test-arg|test-must-fail|not-c|n|commands|parallelism)(=.*)?",
          Pattern.DOTALL);

  private UsageHints() {}

  /** As {@code -o} with its value attached, {@code -opt-reduction-pass} would name the output. */
  static void refuseLongOptionsWithOneDash(ParseResult parsed) {
    for (CommandLine command : parsed.asCommandLineList()) {
      for (String value :
          Optional.ofNullable(command.getParseResult().matchedOption("-o"))
              .map(ArgSpec::originalStringValues)
              .orElse(List.of())) {
        if (parsed.originalArgs().contains("-o" + value)) {
          throw new UnmatchedArgumentException(command, List.of("-o" + value));
        }
      }
    }
  }

  /** The lines that follow the complaint about a command line. */
  static String advice(ParameterException problem) {
    CommandLine command = problem.getCommandLine();
    String help = "See '" + command.getCommandSpec().qualifiedName() + " --help'.";
    if (!(problem instanceof UnmatchedArgumentException unmatched)) {
      return help;
    }
    if (command.getCommand() instanceof ReduceCommand
        && unmatched.getUnmatched().stream()
            .anyMatch(
                word ->
                    FOREIGN.matcher(word).matches()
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
