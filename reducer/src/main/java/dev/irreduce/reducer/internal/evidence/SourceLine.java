package dev.irreduce.reducer.internal.evidence;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.input.SourcePlaces;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A line of the user's source code, and the ops of the result that came from it.
 *
 * @param place as {@code file:line}
 */
public record SourceLine(String place, List<String> ops) {
  /**
   * Finds the lines of a result's ops. The result has lost its locations, so each op is looked up
   * by its origin in the program that the search began with.
   */
  public static List<SourceLine> of(Program start, Program result) {
    Map<String, List<String>> byPlace = new LinkedHashMap<>();
    for (Op op : result.ops()) {
      if (op.origin() < start.ops().size() && op.symbol().isEmpty() && !op.has(Trait.TERMINATOR)) {
        SourcePlaces.of(start.ops().get(op.origin()), start).stream()
            .findFirst()
            .ifPresent(
                place ->
                    byPlace
                        .computeIfAbsent(place, key -> new ArrayList<>())
                        .add(Source.decode(op.name())));
      }
    }
    return byPlace.entrySet().stream()
        .map(entry -> new SourceLine(entry.getKey(), entry.getValue().stream().distinct().toList()))
        .toList();
  }
}
