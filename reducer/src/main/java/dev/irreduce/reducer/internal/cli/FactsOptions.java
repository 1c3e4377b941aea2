package dev.irreduce.reducer.internal.cli;

import dev.irreduce.parser.Facts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

  Facts load() {
    Facts facts = noBundled ? Facts.none() : Facts.bundled();
    for (Path file : files) {
      facts = facts.plus(Input.read(file));
    }
    return facts;
  }
}
