package dev.irreduce.reducer.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.CommandOracle;
import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.TestCommand;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to test a candidate. */
final class OracleOptions {
  @Option(
      names = "--oracle",
      paramLabel = "SCRIPT",
      description = "The test. It gets the candidate's path as its last argument.")
  @Nullable String script;

  @Option(
      names = "--oracle-arg",
      paramLabel = "ARG",
      description = "An argument for the script. May be repeated.")
  List<String> arguments = new ArrayList<>();

  @Option(
      names = "--interesting",
      paramLabel = "RULE",
      description =
          "auto (default): behaves as it did on the input. Or exit-zero, or exit-nonzero.")
  Interesting interesting = Interesting.AUTO;

  @Option(
      names = "--match",
      paramLabel = "REGEX",
      description = "The test's output must contain this.")
  @Nullable Pattern match;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description =
          "End a call after this long, such as 30s (default: ten times the first call, at least"
              + " 5s).")
  @Nullable Duration timeout;

  @Option(
      names = "--no-namespace",
      description =
          "Do not give each call its own PID namespace; for tests that use sudo or a daemon.")
  boolean noNamespace;

  /** Refuses options that name no test, or two. */
  void validate(@Nullable List<String> command) {
    if ((script == null) == (command == null)) {
      throw Failure.badInput(
          script == null
              ? "no test given: add --oracle SCRIPT, or -- COMMAND. See 'reduce --help'."
              : "give either --oracle or -- COMMAND, not both");
    }
    if (command != null && (command.isEmpty() || !arguments.isEmpty())) {
      throw Failure.badInput(
          command.isEmpty() ? "no command after --" : "--oracle-arg goes with --oracle");
    }
  }

  TestCommand command(@Nullable List<String> command, Input input) {
    try {
      return command != null
          ? TestCommand.command(command, input.file())
          : TestCommand.script(requireNonNull(script), arguments);
    } catch (OracleException missing) {
      throw Failure.badInput(String.valueOf(missing.getMessage()));
    }
  }

  CommandOracle.Options options() {
    return new CommandOracle.Options(
        interesting, Optional.ofNullable(match), Optional.ofNullable(timeout));
  }
}
