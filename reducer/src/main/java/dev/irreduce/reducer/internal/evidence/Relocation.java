package dev.irreduce.reducer.internal.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.irreduce.reducer.internal.io.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says that the files which were in one folder are now in another. Both paths are absolute. */
public record Relocation(Path from, Path to) {
  /**
   * A path starts after one of these, or at the start of a word, and ends before one or a slash.
   */
  static final String BREAKS = "\\s'\"`=:,;|&<>()";

  Relocation reversed() {
    return new Relocation(to, from);
  }

  Path applyTo(Path path) {
    return path.startsWith(from) ? to.resolve(from.relativize(path)) : path;
  }

  /** Replaces the paths in a text, such as a command line. */
  String applyTo(String text) {
    // If the new folder is inside the old one, a path that is new already must stay as it is.
    String folder =
        (to.startsWith(from) ? Pattern.quote(to.toString()) + "|" : "")
            + Pattern.quote(from.toString());
    return text.replaceAll(
        "(?<![^" + BREAKS + "])(" + folder + ")(?![^/" + BREAKS + "])",
        Matcher.quoteReplacement(to.toString()));
  }

  /** Replaces the paths in every string and key, but not in what a test must print. */
  public JsonNode applyTo(JsonNode json) {
    if (json.isObject()) {
      ObjectNode moved = Json.object();
      for (Map.Entry<String, JsonNode> field : json.properties()) {
        boolean isPrinted = List.of("criteria", "signature").contains(field.getKey());
        moved.set(
            applyTo(field.getKey()), isPrinted ? field.getValue() : applyTo(field.getValue()));
      }
      return moved;
    }
    if (json.isArray()) {
      return Json.array(List.of()).addAll(json.valueStream().map(this::applyTo).toList());
    }
    return json.isTextual() ? TextNode.valueOf(applyTo(json.textValue())) : json;
  }
}
