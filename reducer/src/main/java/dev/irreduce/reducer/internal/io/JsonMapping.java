package dev.irreduce.reducer.internal.io;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.deser.std.FromStringDeserializer;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.util.StdConverter;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import dev.irreduce.oracles.Diagnostic;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.oracle.TargetSurvey;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;

/** Sets Jackson up as {@link Json} describes, and names the fields of the oracles' own records. */
final class JsonMapping {
  private JsonMapping() {}

  static ObjectMapper newMapper() {
    SimpleModule values =
        new SimpleModule().addSerializer(Verdict.class, ToStringSerializer.instance);
    asText(values, Path.class, Path::of);
    asText(values, Instant.class, Instant::parse);
    asText(values, Duration.class, Duration::parse);
    JsonMapper.Builder builder =
        JsonMapper.builder()
            .addModules(new Jdk8Module(), values)
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .defaultPropertyInclusion(
                JsonInclude.Value.construct(JsonInclude.Include.NON_ABSENT, null))
            .defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL))
            .addMixIn(Outcome.class, OutcomeFields.class)
            .addMixIn(TargetSurvey.class, SurveyFields.class)
            .addMixIn(TargetSurvey.Row.class, SurveyFields.class);
    for (Class<?> type :
        List.of(
            List.class,
            Set.class,
            Map.class,
            Optional.class,
            OptionalInt.class,
            OptionalLong.class)) {
      builder.withConfigOverride(
          type, each -> each.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)));
    }
    return builder.build();
  }

  /** What is wrong with an object, in the words of its fields and not of Jackson's classes. */
  static String describe(JsonProcessingException problem) {
    if (problem instanceof InvalidNullException missing) {
      return "it has no '" + missing.getPropertyName() + "'";
    }
    if (problem instanceof JsonMappingException mapping && !mapping.getPath().isEmpty()) {
      return "its '" + mapping.getPath().get(0).getFieldName() + "' has a wrong value";
    }
    return String.valueOf(requireNonNullElse(problem.getCause(), problem).getMessage());
  }

  private static <T> void asText(SimpleModule module, Class<T> type, Function<String, T> parser) {
    module.addSerializer(type, ToStringSerializer.instance);
    module.addDeserializer(
        type,
        new FromStringDeserializer<T>(type) {
          @Override
          protected T _deserialize(String text, DeserializationContext context) {
            return parser.apply(text);
          }

          @Override
          protected T _deserializeFromEmptyStringDefault(DeserializationContext context) {
            return parser.apply("");
          }
        });
  }

  interface OutcomeFields {
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    List<Diagnostic> diagnostics();

    @JsonProperty("exit")
    OptionalInt exitStatus();

    @JsonProperty("millis")
    @JsonSerialize(converter = ToMillis.class)
    @JsonDeserialize(converter = FromMillis.class)
    Duration time();
  }

  interface SurveyFields {
    @JsonProperty("targets")
    List<TargetSurvey.Row> rows();

    @JsonProperty("class")
    TargetSurvey.Result result();
  }

  private static final class ToMillis extends StdConverter<Duration, Long> {
    @Override
    public Long convert(Duration time) {
      return time.toMillis();
    }
  }

  private static final class FromMillis extends StdConverter<Long, Duration> {
    @Override
    public Duration convert(Long millis) {
      return Duration.ofMillis(millis);
    }
  }
}
