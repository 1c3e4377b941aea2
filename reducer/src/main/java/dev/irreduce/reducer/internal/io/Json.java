package dev.irreduce.reducer.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.reducer.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The one JSON reader and writer. */
public final class Json {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  public static ArrayNode array(Collection<String> items) {
    ArrayNode array = MAPPER.createArrayNode();
    items.forEach(array::add);
    return array;
  }

  /** Reads an object, or throws {@link IllegalArgumentException}. */
  public static JsonNode parse(String text) {
    try {
      if (MAPPER.readTree(text) instanceof ObjectNode object) {
        return object;
      }
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("it is not JSON", e);
    }
    throw new IllegalArgumentException("it is not a JSON object");
  }

  /** Reads a file that holds one object. */
  public static <T> T read(Path file, Function<JsonNode, T> reader) throws IOException {
    try {
      return reader.apply(parse(new String(Files.readAllBytes(file), UTF_8)));
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new InputException(file + ": is damaged: " + e.getMessage());
    }
  }

  public static byte[] pretty(JsonNode json) {
    return (json.toPrettyString() + "\n").getBytes(UTF_8);
  }

  /** A field that must be there. */
  public static String text(JsonNode object, String field) {
    if (!object.path(field).isValueNode()) {
      throw new IllegalArgumentException("it has no '" + field + "'");
    }
    return object.path(field).asText();
  }

  public static int number(JsonNode object, String field) {
    return Integer.parseInt(text(object, field));
  }

  public static <E extends Enum<E>> E choice(JsonNode object, String field, Class<E> type) {
    String name = text(object, field);
    return EnumSet.allOf(type).stream()
        .filter(each -> each.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("'" + name + "' is no " + field));
  }

  public static <T> List<T> list(JsonNode array, Function<JsonNode, T> reader) {
    return array.valueStream().map(reader).toList();
  }

  public static Map<String, String> strings(JsonNode object) {
    Map<String, String> map = new TreeMap<>();
    object.forEachEntry((name, value) -> map.put(name, value.asText()));
    return map;
  }
}
