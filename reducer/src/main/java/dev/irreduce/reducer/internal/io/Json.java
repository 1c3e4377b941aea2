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
import java.util.Collection;

/**
 * Reads and writes JSON. A record stands as an object with its components in snake case, and an
 * enum in lower case. An empty {@code Optional} is left out. When a record is read, unknown fields
 * are ignored, a missing list, map or {@code Optional} is empty, and any other missing field is an
 * error.
 */
public final class Json {
  private static final ObjectMapper MAPPER = JsonMapping.newMapper();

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

  /** Reads an object as a record, or throws {@link IllegalArgumentException}. */
  public static <T> T parse(String text, Class<T> type) {
    return bind(parse(text), type);
  }

  /** Makes a record from an object, or throws {@link IllegalArgumentException}. */
  public static <T> T bind(JsonNode object, Class<T> type) {
    try {
      return MAPPER.treeToValue(object, type);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(JsonMapping.describe(e), e);
    }
  }

  /** Has Jackson study these records now, and not when it first meets each. */
  public static void prepare(Class<?>... types) {
    for (Class<?> type : types) {
      MAPPER.writerFor(type);
      MAPPER.readerFor(type);
    }
  }

  /** A record as an object, to which more fields can be added. */
  public static ObjectNode tree(Object value) {
    return MAPPER.valueToTree(value);
  }

  /** A value on one line, without a line break. */
  public static String line(Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** Reads a file that holds one record. */
  public static <T> T read(Path file, Class<T> type) throws IOException {
    try {
      return parse(new String(Files.readAllBytes(file), UTF_8), type);
    } catch (IllegalArgumentException e) {
      throw new InputException(file + ": is damaged: " + e.getMessage());
    }
  }

  public static byte[] pretty(Object value) {
    return (tree(value).toPrettyString() + "\n").getBytes(UTF_8);
  }
}
