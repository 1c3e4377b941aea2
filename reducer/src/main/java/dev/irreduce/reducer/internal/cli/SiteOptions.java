package dev.irreduce.reducer.internal.cli;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.Site;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where calls run. */
final class SiteOptions {
  private static final int MOST_JOBS = 1024;

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description =
          "Run up to N calls at once, each with its own REDUCE_SLOT; the result is the same"
              + " (default: 1, which is safe for a test that needs a GPU to itself).")
  @Nullable Integer jobs;

  @Option(
      names = "--launcher",
      paramLabel = "COMMAND",
      description = "Run each call through this, such as 'srun --gpus=1'; '' for none.")
  @Nullable String launcher;

  @Option(
      names = "--scratch",
      paramLabel = "DIR",
      description =
          "Where calls get their folders (default: TMPDIR; with --launcher, beside --run-dir or in"
              + " the current folder, which every node must see).")
  @Nullable Path scratch;

  void validate() {
    Failure.require(jobs() >= 1 && jobs() <= MOST_JOBS, "--jobs must be from 1 to " + MOST_JOBS);
    Failure.require(
        scratch == null || Files.isDirectory(scratch), "--scratch " + scratch + ": no such folder");
  }

  void inherit(SiteOptions earlier) {
    jobs = jobs != null ? jobs : earlier.jobs;
    launcher = launcher != null ? launcher : earlier.launcher;
    scratch = scratch != null ? scratch : earlier.scratch;
  }

  int jobs() {
    return requireNonNullElse(jobs, 1);
  }

  /** For tools that run here, from the current folder. */
  static Site local(boolean namespace) {
    return new SiteOptions().site(Path.of(""), Path.of(""), namespace);
  }

  /** With a launcher, the scratch folder goes into {@code shared} unless another is named. */
  Site site(Path directory, Path shared, boolean namespace) {
    Optional<String> through = Optional.ofNullable(launcher).filter(line -> !line.isBlank());
    Path temporary =
        Path.of(requireNonNullElse(System.getenv("TMPDIR"), System.getProperty("java.io.tmpdir")));
    return new Site(
        directory,
        requireNonNullElse(scratch, through.isPresent() ? shared : temporary),
        namespace,
        jobs(),
        through);
  }
}
