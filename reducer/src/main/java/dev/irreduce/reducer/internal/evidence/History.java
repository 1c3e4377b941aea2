package dev.irreduce.reducer.internal.evidence;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.io.JsonLines;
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
 * @param segmentCall the last call before that
 * @param variants the attempts that explained a result. No search retraces them
 * @param damagedLines how many lines cannot be read. Their calls are missing from the attempts
 */
public record History(
    List<Attempt> attempts,
    Map<CacheKey, Outcome> foreseen,
    int segmentStep,
    int segmentCall,
    List<Attempt> variants,
    int damagedLines) {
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
    int damaged =
        JsonLines.forEachSound(
            file,
            line -> {
              switch (line.path("event").asText("attempt")) {
                case "attempt" -> {
                  Attempt attempt = Json.bind(line, Attempt.class);
                  boolean explains = attempt.tag() == Tag.OBSERVE && attempt.pass().equals(EXPLAIN);
                  // A call that was made again, after a damaged line, replaces the old course.
                  if (!explains && attempt.call() <= lastCall(attempts)) {
                    attempts.removeIf(old -> old.call() >= attempt.call());
                  }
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
                  segment[1] = lastCall(attempts);
                  foreseen.clear();
                }
                default -> throw new IllegalArgumentException("its event is unknown");
              }
            });
    return new History(
        List.copyOf(attempts), foreseen, segment[0], segment[1], List.copyOf(variants), damaged);
  }

  /** The number of the last call, or 0. */
  public int lastCall() {
    return lastCall(attempts);
  }

  private static int lastCall(List<Attempt> attempts) {
    return attempts.isEmpty() ? 0 : attempts.get(attempts.size() - 1).call();
  }

  /** Says that some lines cannot be read, if so. */
  public Optional<String> damage() {
    return damagedLines == 0
        ? Optional.empty()
        : Optional.of("damaged lines in " + Run.ATTEMPTS + " are left out: " + damagedLines);
  }

  /**
   * A journal from which the latest search can be retraced. If a call is missing and no step
   * follows it, the journal ends there, so that the search makes it again. If a step does follow,
   * retracing stops at the gap, and a new search sets out from the best step.
   */
  public Journal journal() {
    List<Attempt> latest = attempts.stream().filter(each -> each.call() > segmentCall).toList();
    int sound = 0;
    while (sound < latest.size() && latest.get(sound).call() == segmentCall + sound + 1) {
      sound++;
    }
    boolean stepFollows = latest.stream().skip(sound).anyMatch(Attempt::kept);
    return new Journal(stepFollows ? latest : latest.subList(0, sound), foreseen, segmentCall);
  }
}
