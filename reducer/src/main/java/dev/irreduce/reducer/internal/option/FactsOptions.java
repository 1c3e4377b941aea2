package dev.irreduce.reducer.internal.option;

import dev.irreduce.parser.Facts;
import dev.irreduce.reducer.Loader;
import dev.irreduce.reducer.Plugin;
import dev.irreduce.reducer.Reducer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that add what is known of dialects. */
public final class FactsOptions {
  @Option(
      names = "--facts",
      paramLabel = "FILE",
      description = "Add facts about your own dialects. May be repeated.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--no-bundled-facts",
      description = "Treat every dialect as unknown, apart from those in --facts.")
  boolean noBundled;

  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description = "Add the edits, oracles, listeners and facts of a jar. May be repeated.")
  List<Path> jars = new ArrayList<>();

  public List<Plugin> plugins() {
    return jars.stream().flatMap(jar -> Plugin.load(jar).stream()).toList();
  }

  public Reducer applyTo(Reducer plain) {
    Reducer reducer = plain.withFactFiles(files, !noBundled);
    for (Path jar : jars) {
      reducer = reducer.withPluginJar(jar);
    }
    return reducer;
  }

  /** For the commands that have no reducer. */
  public Loader loader(Consumer<String> notes) {
    Facts facts = noBundled ? Facts.none() : Facts.bundled();
    for (Path file : files) {
      facts = facts.plus(file.toString(), Loader.standard().withNotes(notes).text(file));
    }

    for (Plugin plugin : plugins()) {
      facts = plugin.facts(facts);
    }
    return Loader.standard().withFacts(facts).withNotes(notes);
  }

  /** These options as words, with absolute paths so that they work in any folder. */
  public List<String> words() {
    return Stream.of(
            files.stream().map(file -> "--facts=" + file.toAbsolutePath()),
            jars.stream().map(jar -> "--plugin=" + jar.toAbsolutePath()),
            Stream.of("--no-bundled-facts").filter(word -> noBundled))
        .flatMap(words -> words)
        .toList();
  }
}
