package dev.irreduce.reducer.internal.spec;

import dev.irreduce.parser.Facts;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.search.SearchOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a run is: its test and every setting that is data. The command line, the library and
 * manifests all make one, and {@link StoredSpec} puts it in {@code run.json}, so the names of these
 * components are part of that format.
 */
public record RunSpec(
    TestSpec test,
    Controls controls,
    EditChoice edits,
    Tuning tuning,
    Extensions extensions,
    Capacity capacity,
    RunLimits limits,
    Outputs outputs) {
  /**
   * What checks the result's cause.
   *
   * @param mustPass shell commands that exit with 0 on the input, and must do so on the result
   * @param seeksTwin whether to look for a control if none is given
   */
  public record Controls(List<String> mustPass, boolean seeksTwin) {}

  /**
   * Which edits the search may make.
   *
   * @param only the kinds of edit to use; empty means all
   * @param keep patterns for ops that must stay
   * @param keepSignature whether public functions keep their names, arguments and results
   */
  public record EditChoice(
      List<String> only, List<String> skipped, List<Pattern> keep, boolean keepSignature) {}

  /**
   * What helps the search.
   *
   * @param opt the opt tool that the user named
   * @param findsOpt whether an opt tool that the test starts with may serve as one
   * @param minRate the share of its rate at which a flaky failure must still show
   */
  public record Tuning(@Nullable String opt, boolean findsOpt, double minRate) {}

  /** The files that add to what is known of dialects, and the jars of plugins. */
  public record Extensions(List<Path> factFiles, boolean bundledFacts, List<Path> pluginJars) {
    /** The given facts, or none if the bundled ones are unwanted, and then those of the files. */
    public Facts factsAfter(Facts known) {
      Facts facts = bundledFacts ? known : Facts.none();
      for (Path file : factFiles) {
        facts = facts.plus(file.toString(), Input.readText(file, note -> {}).text());
      }
      return facts;
    }
  }

  /**
   * How much of the machine a run takes, and how long it waits for a broken test.
   *
   * @param givenJobs null if the user has not said how many calls may run at once
   */
  public record Capacity(@Nullable Integer givenJobs, long maxDisk, @Nullable Duration retryFor) {
    /** For a test that is not known to be safe beside itself. */
    public int jobs() {
      return givenJobs == null ? 1 : givenJobs;
    }
  }

  /** When one command stops. A resumed run does not inherit these. */
  public record RunLimits(int maxCalls, @Nullable Duration maxTime) {
    public static final RunLimits NONE = new RunLimits(Integer.MAX_VALUE, null);
  }

  /** Where the result and the run folder go. With {@code besideInput}, unnamed ones go there. */
  public record Outputs(@Nullable Path output, @Nullable Path runDir, boolean besideInput) {}

  /** A run of this test with the default settings. */
  public static RunSpec of(TestSpec test) {
    return new RunSpec(
        test,
        new Controls(List.of(), true),
        new EditChoice(List.of(), List.of(), List.of(), false),
        new Tuning(null, true, SearchOptions.DEFAULT_LEAST_RATE),
        new Extensions(List.of(), true, List.of()),
        new Capacity(null, 2L << 30, null),
        RunLimits.NONE,
        new Outputs(null, null, false));
  }

  public RunSpec with(TestSpec test) {
    return new RunSpec(test, controls, edits, tuning, extensions, capacity, limits, outputs);
  }

  public RunSpec with(Controls controls) {
    return new RunSpec(test, controls, edits, tuning, extensions, capacity, limits, outputs);
  }

  public RunSpec with(EditChoice edits) {
    return new RunSpec(test, controls, edits, tuning, extensions, capacity, limits, outputs);
  }

  public RunSpec with(Tuning tuning) {
    return new RunSpec(test, controls, edits, tuning, extensions, capacity, limits, outputs);
  }

  public RunSpec with(Extensions extensions) {
    return new RunSpec(test, controls, edits, tuning, extensions, capacity, limits, outputs);
  }

  public RunSpec with(Capacity capacity) {
    return new RunSpec(test, controls, edits, tuning, extensions, capacity, limits, outputs);
  }

  public RunSpec with(RunLimits limits) {
    return new RunSpec(test, controls, edits, tuning, extensions, capacity, limits, outputs);
  }

  public RunSpec with(Outputs outputs) {
    return new RunSpec(test, controls, edits, tuning, extensions, capacity, limits, outputs);
  }
}
