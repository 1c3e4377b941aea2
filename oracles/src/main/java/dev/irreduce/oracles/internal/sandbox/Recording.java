package dev.irreduce.oracles.internal.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.Launch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * The calls that a calibration was made from. When a run is resumed they are played back, which
 * gives the same oracle, with the same signature and timeout, without running the test.
 */
public final class Recording {
  private final List<Take> unplayed;
  private final Consumer<Take> sink;
  final boolean pinsReasons;
  private volatile boolean stopped;

  /**
   * One recorded call.
   *
   * @param key a hash of the command, the way it was run and the text
   */
  public record Take(
      String key, String ending, int status, String stdout, String stderr, Duration time) {}

  /** Plays back the given takes, and hands new ones to the sink, one at a time. */
  public Recording(List<Take> takes, Consumer<Take> sink) {
    this(takes, sink, true);
  }

  /** Release 0.1.0 pinned no reasons, so the steps of its runs must not be held to one. */
  public Recording(List<Take> takes, Consumer<Take> sink, boolean pinsReasons) {
    this.pinsReasons = pinsReasons;
    unplayed = new ArrayList<>(takes);
    this.sink = sink;
  }

  /** A recording that plays and keeps nothing. */
  public static Recording none() {
    Recording none = new Recording(List.of(), take -> {});
    none.stop();
    return none;
  }

  /** Ends the calibration. Later calls are neither played back nor kept. */
  public void stop() {
    stopped = true;
  }

  private static String keyOf(Sandbox.Call call, Submission candidate) {
    String words =
        String.join(
            "\n",
            call.command().toString(),
            call.place().name(),
            Boolean.toString(call.symbolize()),
            candidate.expectation(),
            UUID.nameUUIDFromBytes(candidate.bytes()).toString());
    return UUID.nameUUIDFromBytes(words.getBytes(UTF_8)).toString();
  }

  synchronized Optional<Execution> play(Sandbox.Call call, Submission candidate, Launch launch) {
    if (stopped) {
      return Optional.empty();
    }
    String key = keyOf(call, candidate);
    Optional<Take> next = unplayed.stream().filter(take -> take.key().equals(key)).findFirst();
    next.ifPresent(unplayed::remove);
    return next.map(
        take ->
            new Execution(
                launch,
                Execution.Ending.valueOf(take.ending()),
                take.status(),
                take.stdout(),
                take.stderr(),
                take.time()));
  }

  /** A test that could not run has shown nothing, so that is not kept. */
  synchronized void add(Sandbox.Call call, Submission candidate, Execution run) {
    if (!stopped && !run.couldNotRun()) {
      sink.accept(
          new Take(
              keyOf(call, candidate),
              run.ending().name(),
              run.status(),
              run.stdout(),
              run.stderr(),
              run.time()));
    }
  }
}
