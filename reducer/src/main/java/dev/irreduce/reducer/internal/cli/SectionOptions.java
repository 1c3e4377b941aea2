package dev.irreduce.reducer.internal.cli;

import dev.irreduce.reducer.Loader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that pick a part of a dump log. */
final class SectionOptions {
  @Option(
      names = "--before",
      paramLabel = "PASS",
      description =
          "Of a dump log, the IR before this pass: a name, a section's number, or 'failed'.")
  @Nullable String before;

  @Option(names = "--after", paramLabel = "PASS", description = "Likewise, the IR after it.")
  @Nullable String after;

  Loader applyTo(Loader loader) {
    return new Given<>(loader)
        .set(before, Loader::withSectionBefore)
        .set(after, Loader::withSectionAfter)
        .get();
  }
}
