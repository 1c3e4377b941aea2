package dev.irreduce.reducer.internal.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.irreduce.reducer.internal.io.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A {@link RunSpec} as {@code run.json} holds it. Reports read single settings from the JSON, since
 * only the code that runs tests knows every {@link TestKind}.
 */
public record StoredSpec(@JsonValue JsonNode json) {
  /** Not the mapper of {@link Json}, as paths are made absolute here and a setting may be null. */
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .addModule(
              new SimpleModule()
                  .addSerializer(
                      Path.class, writer((Path path) -> path.toAbsolutePath().toString()))
                  .addSerializer(Duration.class, writer(Duration::toString))
                  .addDeserializer(Duration.class, reader(String.class, Duration::parse))
                  .addSerializer(
                      Pattern.class, writer((Pattern p) -> new Regex(p.pattern(), p.flags())))
                  .addDeserializer(
                      Pattern.class,
                      reader(Regex.class, regex -> Pattern.compile(regex.text, regex.flags))))
          .build();

  /** Jackson's own form of a pattern loses the flags. */
  private record Regex(String text, int flags) {}

  /** The JSON is the whole value, and not a field of it. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public StoredSpec {}

  public static StoredSpec of(RunSpec spec) {
    return new StoredSpec(MAPPER.valueToTree(spec));
  }

  /** Reads the spec, or throws {@link IllegalArgumentException}. */
  public RunSpec read(List<Class<?>> kinds) {
    ObjectMapper mapper = MAPPER.copy();
    mapper.registerSubtypes(kinds);
    return mapper.convertValue(json, RunSpec.class);
  }

  /** Whether the spec alone says how to run the test. It cannot hold a program's own oracle. */
  public boolean holdsTest() {
    return !json.at("/test/kind/plugin_oracle").asText("none").isEmpty();
  }

  /** Whether both specs hold the same test and read it in the same way. */
  public boolean hasTestOf(StoredSpec other) {
    return holdsTest()
        && Stream.of("kind", "criteria", "conditions", "reference", "targets")
            .allMatch(
                part -> json.path("test").path(part).equals(other.json.path("test").path(part)));
  }

  /** Whether the interpreter is the reference. */
  public boolean interprets() {
    return json.at("/test/reference/interpreter").asBoolean();
  }

  public Optional<String> match() {
    return Optional.ofNullable(json.at("/test/criteria/match/text").textValue());
  }

  /** What the user gave for the test and its targets, as text to search in. */
  public List<String> testWords() {
    return List.of(json.at("/test/kind").toString(), json.at("/test/targets").toString());
  }

  public RunSpec.Extensions extensions() {
    return MAPPER.convertValue(json.path("extensions"), RunSpec.Extensions.class);
  }

  private static <T> JsonSerializer<T> writer(Function<T, Object> form) {
    return new JsonSerializer<>() {
      @Override
      public void serialize(T value, JsonGenerator out, SerializerProvider provider)
          throws IOException {
        provider.defaultSerializeValue(form.apply(value), out);
      }
    };
  }

  private static <F, T> JsonDeserializer<T> reader(Class<F> form, Function<F, T> value) {
    return new JsonDeserializer<>() {
      @Override
      public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
        return value.apply(context.readValue(in, form));
      }
    };
  }
}
