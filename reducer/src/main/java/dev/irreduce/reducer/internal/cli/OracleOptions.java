package dev.irreduce.reducer.internal.cli;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.Calibrated;
import dev.irreduce.oracles.CommandOracle;
import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.OracleSettings;
import dev.irreduce.oracles.ReferenceOracle;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.TestCommand;
import dev.irreduce.oracles.Tolerance;
import dev.irreduce.oracles.Workbench;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to test a candidate. */
final class OracleOptions {
  private static final Duration HANG_TIMEOUT = Duration.ofSeconds(10);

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
      names = "--while",
      paramLabel = "CONDITION",
      description =
          "The failure is a fact of 'reduce inspect', such as 'spills > 0': of the candidate, or of"
              + " what the test makes of it. May be repeated.")
  List<String> conditions = new ArrayList<>();

  @Option(
      names = "--signal",
      paramLabel = "KIND",
      description =
          "What the failure must be: crash, assertion, compile-failure, diagnostic, hang or"
              + " wrong-result.")
  @Nullable Signal signal;

  @Option(
      names = "--tags",
      paramLabel = "TAG",
      split = ",",
      description =
          "The edits that the test can judge, of preserve, replace and relax (default: to suit the"
              + " failure).")
  List<Tag> tags = new ArrayList<>();

  @Option(
      names = "--reference",
      paramLabel = "COMMAND",
      description = "A shell command whose output is right. The failure is any difference from it.")
  @Nullable String reference;

  @Option(
      names = "--rtol",
      paramLabel = "X",
      description = "Relative tolerance for --reference (default: 1e-5, and integers exact).")
  @Nullable Double relative;

  @Option(
      names = "--atol",
      paramLabel = "X",
      description = "Absolute tolerance for --reference (default: 1e-8, and integers exact).")
  @Nullable Double absolute;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description =
          "End a call after this long, such as 30s (default: ten times the first call, at least"
              + " 5s).")
  @Nullable Duration timeout;

  @Option(
      names = "--memory-limit",
      paramLabel = "SIZE",
      converter = Converters.Bytes.class,
      description = "End a call whose processes hold more than this, such as 8G.")
  long memoryLimit = Long.MAX_VALUE;

  @Option(
      names = "--cleanup",
      paramLabel = "COMMAND",
      description = "A shell command to run after each timeout.")
  @Nullable String cleanup;

  @Option(
      names = "--no-namespace",
      description =
          "Do not give each call its own PID namespace; for tests that use sudo or a daemon.")
  boolean noNamespace;

  /** Refuses options that name no test or two, or that contradict each other. */
  void validate(Optional<List<String>> command, int otherTests) {
    int tests = otherTests + (script == null ? 0 : 1) + (command.isEmpty() ? 0 : 1);
    Failure.require(
        tests > 0 || !conditions.isEmpty(),
        "no test given: add --oracle SCRIPT, or -- COMMAND. See 'reduce --help'.");
    Failure.require(
        conditions.isEmpty()
            || (match == null
                && interesting == Interesting.AUTO
                && signal == null
                && reference == null),
        "--while decides what the failure is; leave out --match, --interesting, --signal and"
            + " --reference");
    Failure.require(
        tests <= 1, "give only one of --oracle, --triton-compile, --triton-harness and -- COMMAND");
    Failure.require(command.filter(List::isEmpty).isEmpty(), "no command after --");
    Failure.require(script != null || arguments.isEmpty(), "--oracle-arg goes with --oracle");
    Failure.require(
        !tags.contains(Tag.OBSERVE), "--tags: observe marks probes, which are never kept");
    Failure.require(
        reference != null || (relative == null && absolute == null),
        "--rtol and --atol go with --reference");
    Failure.require(
        tolerance().relative() >= 0 && tolerance().absolute() >= 0,
        "a tolerance must not be negative");
    Failure.require(
        reference == null
            || (match == null
                && interesting == Interesting.AUTO
                && (signal == null || signal == Signal.WRONG_RESULT)),
        "--reference decides what the failure is; leave out --match, --interesting and --signal");
    Failure.require(
        reference == null || !tags.contains(Tag.RELAX),
        "--reference cannot judge relax edits: after one, both outputs may be right");
  }

  TestCommand command(Optional<List<String>> command, Input input, Path directory) {
    try {
      // With no test, --while is about the candidate itself.
      return script == null
          ? TestCommand.command(command.orElse(List.of("cat")), input.file(), directory)
          : TestCommand.script(script, arguments, directory);
    } catch (OracleException missing) {
      throw Failure.badInput(String.valueOf(missing.getMessage()));
    }
  }

  OracleSettings settings() {
    return new OracleSettings()
        .interesting(interesting)
        .match(match)
        .signal(signal)
        .tags(tags.isEmpty() ? null : EnumSet.copyOf(tags))
        .timeout(timeout == null && signal == Signal.HANG ? HANG_TIMEOUT : timeout)
        .memoryLimit(memoryLimit)
        .cleanup(cleanup);
  }

  Optional<TestCommand> reference(Input input, Path directory) {
    return Optional.ofNullable(reference)
        .map(line -> TestCommand.shell(line, input.file(), directory));
  }

  Calibrated calibrate(
      Workbench bench, TestCommand test, Input input, OracleSettings settings, Path directory)
      throws OracleException, InterruptedException {
    byte[] text = input.source().bytes();
    Optional<TestCommand> good = reference(input, directory);
    return good.isEmpty()
        ? CommandOracle.calibrate(bench, test, text, settings)
        : ReferenceOracle.calibrate(bench, test, good.orElseThrow(), tolerance(), text, settings);
  }

  private Tolerance tolerance() {
    return new Tolerance(
        requireNonNullElse(relative, Tolerance.DEFAULT.relative()),
        requireNonNullElse(absolute, Tolerance.DEFAULT.absolute()),
        relative != null || absolute != null);
  }
}
