package dev.irreduce.reducer.internal.spec;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.oracle.CallLimits;
import dev.irreduce.oracles.internal.oracle.Criteria;
import dev.irreduce.oracles.internal.oracle.Tolerance;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The test of a run, and how to call and read it.
 *
 * @param targets those on which the result is tried too
 */
public record TestSpec(
    TestKind kind,
    Criteria criteria,
    Conditions conditions,
    Reference reference,
    CallLimits limits,
    Site site,
    List<String> targets) {
  /** The conditions of {@code --while}, and the pattern files and ptxas that their facts need. */
  public record Conditions(List<String> all, List<Path> patternFiles, @Nullable String ptxas) {}

  /**
   * What says which output is right, if anything does.
   *
   * @param command a shell command whose output is right
   * @param tolerance how far the test's output may differ from that command's
   * @param interpreter whether the interpreter says it, in place of a command
   */
  public record Reference(@Nullable String command, Tolerance tolerance, boolean interpreter) {}

  /**
   * Where calls run.
   *
   * @param directory the folder against which the test's relative paths are read
   * @param scratch where calls get their folders, or null for the default
   * @param launcher a shell command such as {@code srun}, or blank
   */
  public record Site(Path directory, @Nullable Path scratch, boolean namespace, String launcher) {
    /**
     * With a launcher, the default scratch folder is beside the run folder, which nodes can see.
     */
    public SandboxOptions options(int slots, @Nullable Path runDir) {
      Optional<String> through = Optional.of(launcher).filter(line -> !line.isBlank());
      Path shared =
          Optional.ofNullable(runDir)
              .map(folder -> folder.toAbsolutePath().getParent())
              .filter(Files::isDirectory)
              .orElse(directory);
      Path usual = through.isPresent() ? shared : SandboxOptions.temporary();
      return new SandboxOptions(
          directory, requireNonNullElse(scratch, usual), namespace, slots, through);
    }
  }

  /** A test of this kind with the default settings. */
  public static TestSpec of(TestKind kind) {
    return new TestSpec(
        kind,
        Criteria.AUTO,
        new Conditions(List.of(), List.of(), null),
        new Reference(null, Tolerance.DEFAULT, false),
        CallLimits.NONE,
        new Site(Path.of(""), null, true, ""),
        List.of());
  }

  public TestSpec with(TestKind kind) {
    return new TestSpec(kind, criteria, conditions, reference, limits, site, targets);
  }

  public TestSpec with(Criteria criteria) {
    return new TestSpec(kind, criteria, conditions, reference, limits, site, targets);
  }

  public TestSpec with(Conditions conditions) {
    return new TestSpec(kind, criteria, conditions, reference, limits, site, targets);
  }

  public TestSpec with(Reference reference) {
    return new TestSpec(kind, criteria, conditions, reference, limits, site, targets);
  }

  public TestSpec with(CallLimits limits) {
    return new TestSpec(kind, criteria, conditions, reference, limits, site, targets);
  }

  public TestSpec with(Site site) {
    return new TestSpec(kind, criteria, conditions, reference, limits, site, targets);
  }

  public TestSpec withTargets(List<String> targets) {
    return new TestSpec(kind, criteria, conditions, reference, limits, site, targets);
  }

  /** Refuses settings that contradict each other. */
  public void validate() {
    boolean compares = reference.command != null;
    Signal signal = criteria.signal();
    InputErrors.require(
        !reference.interpreter
            || (!compares
                && conditions.all.isEmpty()
                && !criteria.spellsOutRule()
                && (signal == null || signal == Signal.WRONG_RESULT)),
        "--interpret decides what the failure is; leave out --reference, --while, --match,"
            + " --interesting and --signal");
    InputErrors.require(
        !reference.interpreter || !kind.replaysLogs() || kind.commandLine().isEmpty(),
        "reduce pipeline runs an opt tool itself, so it takes no --interpret");
    InputErrors.require(
        conditions.all.isEmpty() || (!criteria.spellsOutRule() && signal == null && !compares),
        "--while decides what the failure is; leave out --match, --interesting, --signal and"
            + " --reference");
    InputErrors.require(
        compares || reference.tolerance.equals(Tolerance.DEFAULT),
        "--rtol and --atol go with --reference");
    InputErrors.require(
        reference.tolerance.relative() >= 0 && reference.tolerance.absolute() >= 0,
        "a tolerance must not be negative");
    InputErrors.require(
        !compares
            || (!criteria.spellsOutRule() && (signal == null || signal == Signal.WRONG_RESULT)),
        "--reference decides what the failure is; leave out --match, --interesting and --signal");
    InputErrors.require(
        !compares || criteria.tags() == null || !criteria.tags().contains(Tag.RELAX),
        "--reference cannot judge relax edits: after one, both outputs may be right");
    InputErrors.require(
        site.launcher.isBlank() || limits.memory() == Long.MAX_VALUE,
        "--memory-limit cannot watch another node; give the limit to the launcher, as in 'srun"
            + " --mem=8G'");
    InputErrors.require(
        site.scratch == null || Files.isDirectory(site.scratch),
        "--scratch " + site.scratch + ": no such folder");
    kind.validate(this);
  }
}
