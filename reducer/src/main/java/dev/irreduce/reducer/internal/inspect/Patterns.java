package dev.irreduce.reducer.internal.inspect;

import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.Yaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Classifies ops, layouts and instructions by name. docs/inspect.md describes the files. */
public final class Patterns {
  /** For each fact, the names of the ops that count towards it. */
  final Map<String, List<Pattern>> ops = new LinkedHashMap<>();

  final Map<String, List<Pattern>> instructions = new LinkedHashMap<>();
  final Map<String, List<Pattern>> layouts = new LinkedHashMap<>();

  /** For each section, the names that are listed as unrecognised if the section lacks them. */
  final Map<String, List<Pattern>> watched = new LinkedHashMap<>();

  private Patterns() {}

  /** The bundled patterns, and those in the user's files. */
  public static Patterns load(List<Path> files) {
    Patterns patterns = new Patterns();
    patterns.add(Yaml.resource(Patterns.class, "patterns.yaml"));
    files.forEach(file -> patterns.add(Yaml.parse(Input.readText(file, note -> {}))));
    return patterns;
  }

  private void add(Yaml file) {
    file.withKeys("ops", "instructions", "layouts", "watched");
    Map.of("ops", ops, "instructions", instructions, "layouts", layouts, "watched", watched)
        .forEach(
            (section, table) -> {
              for (Yaml entry : file.itemsOf(section)) {
                entry.withKeys("is", "name");
                table
                    .computeIfAbsent(entry.get("is").text(), key -> new ArrayList<>())
                    .add(entry.get("name").pattern());
              }
            });
  }

  /** The keys of a table that have a pattern which matches the name. */
  static List<String> kinds(Map<String, List<Pattern>> table, String name) {
    return table.entrySet().stream()
        .filter(
            entry -> entry.getValue().stream().anyMatch(pattern -> pattern.matcher(name).matches()))
        .map(Map.Entry::getKey)
        .toList();
  }

  boolean watches(String section, String name) {
    return kinds(watched, name).contains(section);
  }

  /** The names of all facts but the counts of single ops. */
  List<String> facts() {
    return Stream.of(IrView.OWN_FACTS, ops.keySet(), instructions.keySet(), Assembler.FACTS)
        .flatMap(Collection::stream)
        .distinct()
        .toList();
  }
}
