package dev.irreduce.reducer.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.oracles.internal.oracle.Tolerance;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.triton.TritonHarness;
import dev.irreduce.reducer.internal.inspect.Tooling;
import dev.irreduce.reducer.internal.io.Copyable;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a user has said about a test that is a process. */
public final class TestSettings extends Copyable<TestSettings> {
  private static final Duration HANG_TIMEOUT = Duration.ofSeconds(10);

  final Kind kind;

  /** The command; or a script, a target or a harness, and what goes with that. */
  List<String> words;

  public Interesting interesting = Interesting.AUTO;
  public @Nullable Pattern match;
  public @Nullable Signal signal;
  public @Nullable Set<Tag> tags;
  public List<String> conditions = List.of();
  public Tooling tooling = Tooling.STANDARD;
  public @Nullable String reference;
  public Tolerance tolerance = Tolerance.DEFAULT;
  public @Nullable Duration timeout;
  public long memoryLimit = Long.MAX_VALUE;
  public @Nullable String cleanup;
  public boolean namespace = true;
  public String launcher = "";
  public @Nullable Path scratch;
  public Path directory = Path.of("");
  public List<String> targets = List.of();
  public String kernel = "";
  public List<TritonHarness.Mechanism> mechanisms = List.of(TritonHarness.Mechanism.values());

  /** What the words are. */
  public enum Kind {
    COMMAND,
    SCRIPT,
    PIPELINE,
    TRITON_COMPILE,
    TRITON_HARNESS
  }

  public TestSettings(Kind kind, List<String> words) {
    this.kind = kind;
    this.words = words;
  }

  /** The words, if they are a command line. */
  Optional<List<String>> command() {
    return Optional.of(words)
        .filter(all -> !all.isEmpty() && (kind == Kind.COMMAND || kind == Kind.PIPELINE));
  }

  List<String> afterTheFirst() {
    return words.subList(1, words.size());
  }

  /** Refuses settings that contradict each other. */
  public void validate() {
    boolean plainRule = match == null && interesting == Interesting.AUTO;
    InputErrors.require(
        conditions.isEmpty() || (plainRule && signal == null && reference == null),
        "--while decides what the failure is; leave out --match, --interesting, --signal and"
            + " --reference");
    InputErrors.require(
        reference != null || tolerance.equals(Tolerance.DEFAULT),
        "--rtol and --atol go with --reference");
    InputErrors.require(
        tolerance.relative() >= 0 && tolerance.absolute() >= 0, "a tolerance must not be negative");
    InputErrors.require(
        reference == null || (plainRule && (signal == null || signal == Signal.WRONG_RESULT)),
        "--reference decides what the failure is; leave out --match, --interesting and --signal");
    InputErrors.require(
        reference == null || tags == null || !tags.contains(Tag.RELAX),
        "--reference cannot judge relax edits: after one, both outputs may be right");
    InputErrors.require(
        kind != Kind.PIPELINE || (reference == null && targets.isEmpty()),
        "reduce pipeline runs an opt tool itself, so it takes no --reference or --target");
    InputErrors.require(
        launcher.isBlank() || memoryLimit == Long.MAX_VALUE,
        "--memory-limit cannot watch another node; give the limit to the launcher, as in 'srun"
            + " --mem=8G'");
    InputErrors.require(
        scratch == null || Files.isDirectory(scratch), "--scratch " + scratch + ": no such folder");
    validateTriton();
  }

  private void validateTriton() {
    InputErrors.require(
        kind == Kind.TRITON_HARNESS || mechanisms.size() > 1,
        "--triton-override goes with --triton-harness");
    InputErrors.require(
        kind == Kind.TRITON_HARNESS || kind == Kind.TRITON_COMPILE || kernel.isEmpty(),
        "--kernel goes with --triton-compile or --triton-harness");
    InputErrors.require(
        kind != Kind.TRITON_HARNESS || targets.isEmpty(),
        "--target does not go with --triton-harness, which compiles for its own GPU");
    if (kind == Kind.TRITON_COMPILE) {
      for (String option : afterTheFirst()) {
        InputErrors.require(
            option.matches("\\w+=.+"), "--triton-option '" + option + "' is not KEY=VALUE");
      }
      for (String target : tritonTargets()) {
        InputErrors.require(
            target.matches("sm\\d{2,3}|gfx\\w+"),
            "'" + target + "' is not a target such as sm90 or gfx942");
      }
    }
  }

  List<String> tritonTargets() {
    return Stream.concat(Stream.of(words.get(0)), targets.stream())
        .map(target -> target.replaceAll("^sm_?(\\d+)a?$", "sm$1"))
        .distinct()
        .toList();
  }

  OracleSettings forTheOracle() {
    return new OracleSettings()
        .interesting(interesting)
        .match(match)
        .signal(signal)
        .tags(tags)
        .timeout(timeout == null && signal == Signal.HANG ? HANG_TIMEOUT : timeout)
        .memoryLimit(memoryLimit)
        .cleanup(cleanup)
        .launchesKernel(kind == Kind.TRITON_HARNESS);
  }

  /** With a launcher, the scratch folder goes beside the run folder unless another is named. */
  SandboxOptions site(int jobs, @Nullable Path runFolder) {
    Optional<String> through = Optional.of(launcher).filter(line -> !line.isBlank());
    Path shared =
        Optional.ofNullable(runFolder)
            .map(folder -> folder.toAbsolutePath().getParent())
            .filter(Files::isDirectory)
            .orElse(directory);
    return new SandboxOptions(
        directory,
        requireNonNullElse(scratch, through.isPresent() ? shared : SandboxOptions.temporary()),
        namespace,
        jobs,
        through);
  }
}
