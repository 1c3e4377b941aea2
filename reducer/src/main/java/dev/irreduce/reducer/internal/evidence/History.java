package dev.irreduce.reducer.internal.evidence;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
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
 * @param variants the attempts that explained a result. No search retraces them
 */
public record History(
    List<Attempt> attempts,
    Map<CacheKey, Outcome> foreseen,
    int segmentStep,
    int segmentCall,
    List<Attempt> variants) {
  /** The {@code pass} of the attempts that explain a result. */
  public static final String EXPLAIN = "explain";

  /** The line that takes back the attempts from a call on. */
  record Voided(int fromCall) {}

  /** The line that says from which step, and with which release, a new search sets out. */
  record Segment(int fromStep, Optional<String> reduce) {}

  static History read(Path file) throws IOException {
    List<Attempt> attempts = new ArrayList<>();
    List<Attempt> variants = new ArrayList<>();
    Map<CacheKey, Outcome> foreseen = new HashMap<>();
    int[] segment = {0, 0};
    JsonLines.forEach(
        file,
        line -> {
          switch (line.path("event").asText("attempt")) {
            case "attempt" -> {
              Attempt attempt = Json.bind(line, Attempt.class);
              boolean explains = attempt.tag() == Tag.OBSERVE && attempt.pass().equals(EXPLAIN);
              (explains ? variants : attempts).add(attempt);
            }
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
    return new History(
        List.copyOf(attempts), foreseen, segment[0], segment[1], List.copyOf(variants));
  }

  /** A journal from which the latest search can be retraced. */
  public Journal journal() {
    return new Journal(attempts.subList(segmentCall, attempts.size()), foreseen, segmentCall);
  }
}
