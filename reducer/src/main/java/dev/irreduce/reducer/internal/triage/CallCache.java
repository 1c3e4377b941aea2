package dev.irreduce.reducer.internal.triage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.io.JsonLines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the calls outside reductions showed, each written as it ends. A triage that was killed
 * starts from its beginning, and finds their answers here.
 */
final class CallCache {
  private final Path file;
  private final Map<String, String> answers = new ConcurrentHashMap<>();

  /** Gets an answer that is not known yet. */
  @FunctionalInterface
  interface Question<T> {
    T ask() throws IOException, InterruptedException, OracleException;
  }

  CallCache(Path file) throws IOException {
    this.file = file;
    JsonLines.mend(file);
    JsonLines.forEachSound(
        file, line -> answers.put(line.path("id").asText(), line.path("answer").toString()));
  }

  /** The answer to the question that the words identify. The type is a record. */
  <T> T answer(String words, Class<T> type, Question<T> question)
      throws IOException, InterruptedException, OracleException {
    Optional<T> known = known(words, type);
    return known.isPresent() ? known.orElseThrow() : add(words, question.ask());
  }

  <T> Optional<T> known(String words, Class<T> type) {
    return Optional.ofNullable(answers.get(Hashes.of(words))).map(text -> Json.parse(text, type));
  }

  synchronized <T> T add(String words, T answer) {
    String id = Hashes.of(words);
    JsonNode tree = Json.tree(answer);
    JsonLines.append(file, Json.object().put("id", id).set("answer", tree), false);
    answers.put(id, tree.toString());
    return answer;
  }
}
