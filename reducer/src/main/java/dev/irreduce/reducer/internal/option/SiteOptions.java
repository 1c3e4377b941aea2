package dev.irreduce.reducer.internal.option;

import dev.irreduce.reducer.Reducer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where calls run. */
public final class SiteOptions {

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description =
          "Run up to N calls at once, each with its own REDUCE_SLOT; the result is the same"
              + " (default: up to 4 for an opt tool or --triton-compile, and 1 for any other"
              + " test).")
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

  /** Changes what was given, and leaves the rest as the reducer has it. */
  public Reducer applyTo(Reducer reducer) {
    Reducer placed =
        reducer
            .externalOracle()
            .map(test -> launcher == null ? test : test.withLauncher(launcher))
            .map(test -> scratch == null ? test : test.withScratch(scratch))
            .map(reducer::withExternalOracle)
            .orElse(reducer);
    return jobs == null ? placed : placed.withJobs(jobs);
  }
}
