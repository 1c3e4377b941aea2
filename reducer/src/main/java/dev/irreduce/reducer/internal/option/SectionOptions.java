package dev.irreduce.reducer.internal.option;

import dev.irreduce.reducer.Loader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that pick a part of a dump log. */
public final class SectionOptions {
  @Option(
      names = "--before",
      paramLabel = "PASS",
      description =
          "Of a dump log, the IR before this pass: a name, a section's number, or 'failed'.")
  public @Nullable String before;

  @Option(
      names = "--after",
      paramLabel = "PASS",
      description = "Of a dump log, the IR after this pass.")
  public @Nullable String after;

  public Loader applyTo(Loader loader) {
    Loader chosen = before == null ? loader : loader.withSectionBefore(before);
    return after == null ? chosen : chosen.withSectionAfter(after);
  }
}
