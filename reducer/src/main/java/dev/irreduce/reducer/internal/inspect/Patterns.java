package dev.irreduce.reducer.internal.inspect;

import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.io.Yaml;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What ops, layouts and instructions are, by their names. docs/inspect.md describes the files. */
public final class Patterns {
  /** By the fact that they count towards. */
  final Map<String, List<Pattern>> ops = new LinkedHashMap<>();

  final Map<String, List<Pattern>> instructions = new LinkedHashMap<>();
  final Map<String, List<Pattern>> layouts = new LinkedHashMap<>();

  /** What must be classified, or else is listed as unrecognised; by section. */
  final Map<String, List<Pattern>> watched = new LinkedHashMap<>();

  /** The bundled patterns and the user's. */
  public Patterns(List<Source> files) {
    add(Yaml.resource(Patterns.class, "patterns.yaml"));
    files.forEach(file -> add(Yaml.parse(file)));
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

  /** The keys under which a name is matched. */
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
  public List<String> facts() {
    return Stream.of(IrView.OWN_FACTS, ops.keySet(), instructions.keySet(), Assembler.FACTS)
        .flatMap(Collection::stream)
        .distinct()
        .toList();
  }
}
