package dev.irreduce.reducer.internal.option;

import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.Tag;
import dev.irreduce.reducer.ExternalOracle;
import dev.irreduce.reducer.Inspector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to test a candidate. */
public final class OracleOptions {

  @Option(
      names = "--oracle",
      paramLabel = "SCRIPT",
      description = "The test. It gets the candidate's path as its last argument.")
  public @Nullable String script;

  @Option(
      names = "--run-lines",
      description =
          "The test is the command in the file's own RUN lines. Use it only on files that you"
              + " trust.")
  public boolean runLines;

  @Option(
      names = "--plugin-oracle",
      paramLabel = "NAME",
      description = "Use the oracle of this name from a --plugin as the test.")
  public @Nullable String ofPlugin;

  @Option(
      names = "--oracle-arg",
      paramLabel = "ARG",
      description = "An argument for the script or the plugin's oracle. May be repeated.")
  public List<String> arguments = new ArrayList<>();

  @Option(
      names = "--interesting",
      paramLabel = "RULE",
      description =
          "How the exit status shows the failure: exit-zero, exit-nonzero, or auto (default), which"
              + " is as on the input.")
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
          "Keep a fact of 'reduce inspect' true, such as 'spills > 0'. It is read from the test's"
              + " output, or from the candidate if there is no test. May be repeated.")
  public List<String> conditions = new ArrayList<>();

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
      names = "--interpret",
      description =
          "Let reduce's interpreter say which output is right. The failure is any other, beyond"
              + " rounding.")
  boolean interpret;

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

  /** The tests that these options name. */
  public Stream<ExternalOracle> tests() {
    UsageErrors.require(
        script != null || ofPlugin != null || arguments.isEmpty(),
        "--oracle-arg goes with --oracle");
    return Stream.ofNullable(script).map(path -> ExternalOracle.script(path, arguments));
  }

  public ExternalOracle applyTo(ExternalOracle plain, Inspector inspector) {
    ExternalOracle test =
        plain
            .withInteresting(interesting)
            .withConditions(conditions, inspector)
            .withMemoryLimit(memoryLimit)
            .withNamespace(!noNamespace);
    test = match == null ? test : test.withMatch(match);
    test = signal == null ? test : test.withSignal(signal);
    test = reference == null ? test : test.withReference(reference);
    test = interpret ? test.withInterpreter() : test;
    test = relative == null ? test : test.withRelativeTolerance(relative);
    test = absolute == null ? test : test.withAbsoluteTolerance(absolute);
    test = timeout == null ? test : test.withTimeout(timeout);
    test = cleanup == null ? test : test.withCleanup(cleanup);
    return tags.isEmpty() ? test : test.withTags(Set.copyOf(tags));
  }
}
