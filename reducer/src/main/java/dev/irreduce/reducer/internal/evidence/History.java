package dev.irreduce.reducer.internal.evidence;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.CacheKey;
import dev.irreduce.reducer.internal.judge.Journal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What {@code attempts.jsonl} holds.
 *
 * @param attempts in order, without those that were voided
 * @param foreseen answers of calls that ran ahead of the search
 * @param segmentStep the step from which the latest search set out
 * @param segmentCall how many of the attempts came before that
 */
public record History(
    List<Attempt> attempts, Map<CacheKey, Outcome> foreseen, int segmentStep, int segmentCall) {

  /** The line that takes back the attempts from a call on. */
  record Voided(int fromCall) {}

  /** The line that says from which step, and with which release, a new search sets out. */
  record Segment(int fromStep, Optional<String> reduce) {}

  static History read(Path file) throws IOException {
    List<Attempt> attempts = new ArrayList<>();
    Map<CacheKey, Outcome> foreseen = new HashMap<>();
    int[] segment = {0, 0};
    JsonLines.forEach(
        file,
        line -> {
          switch (line.path("event").asText("attempt")) {
            case "attempt" -> attempts.add(Json.bind(line, Attempt.class));
            case "ahead" ->
                foreseen.put(Json.bind(line, CacheKey.class), Json.bind(line, Outcome.class));
            case "void" -> {
              int first = Json.bind(line, Voided.class).fromCall();
              attempts.removeIf(attempt -> attempt.call() >= first);
              foreseen.clear();
            }
            case "segment" -> {
              segment[0] = Json.bind(line, Segment.class).fromStep();
              segment[1] = attempts.size();
              foreseen.clear();
            }
            default -> throw new IllegalArgumentException("its event is unknown");
          }
        });
    return new History(List.copyOf(attempts), foreseen, segment[0], segment[1]);
  }

  /** A journal from which the latest search can be retraced. */
  public Journal journal() {
    return new Journal(attempts.subList(segmentCall, attempts.size()), foreseen, segmentCall);
  }
}
