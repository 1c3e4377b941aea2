package dev.irreduce.reducer.internal.cli;

import dev.irreduce.parser.Facts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose dialect facts. */
final class FactsOptions {
  @Option(
      names = "--facts",
      paramLabel = "FILE",
      description = "Add facts about your own dialects. May be repeated.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--no-bundled-facts",
      description = "Treat every dialect as unknown, apart from those in --facts.")
  boolean noBundled;

  private @Nullable Facts loaded;

  Facts load() {
    if (loaded == null) {
      Facts facts = noBundled ? Facts.none() : Facts.bundled();
      for (Path file : files) {
        facts = facts.plus(Input.read(file));
      }
      loaded = facts;
    }
    return loaded;
  }

  /** These options for a command in any folder. */
  List<String> words() {
    return Stream.concat(
            files.stream().map(file -> "--facts=" + file.toAbsolutePath()),
            noBundled ? Stream.of("--no-bundled-facts") : Stream.empty())
        .toList();
  }
}
