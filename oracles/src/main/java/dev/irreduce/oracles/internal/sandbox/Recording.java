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
import java.util.function.UnaryOperator;

/**
 * The calls that a calibration was made from. When a run is resumed they are played back, which
 * gives the same oracle, with the same signature and timeout, without running the test.
 */
public final class Recording {
  /** A stream is recorded whole up to this size, in characters of JSON. */
  private static final int MOST_RECORDED = 128 << 10;

  /** How many characters are recorded from each end of a longer one. */
  private static final int END = 8 << 10;

  private final List<Take> unplayed;
  private final UnaryOperator<String> asRecorded;
  private final Consumer<Take> sink;
  final boolean pinsReasons;
  private volatile boolean stopped;

  /**
   * One recorded call.
   *
   * @param key a hash of the command, the way it was run and the text
   * @param isClipped whether a stream was too long to record whole. What decides the calibration
   *     may be in the part left out, so such a call is made again instead of played back
   */
  public record Take(
      String key,
      String ending,
      int status,
      String stdout,
      String stderr,
      Duration time,
      boolean isClipped) {}

  /**
   * Plays back the given takes, and hands new ones to the sink, one at a time.
   *
   * @param pinsReasons false for a run of release 0.1.0, whose steps must not be held to a reason
   * @param asRecorded gives a command the paths that it had before its project was moved
   */
  public Recording(
      List<Take> takes,
      Consumer<Take> sink,
      boolean pinsReasons,
      UnaryOperator<String> asRecorded) {
    this.asRecorded = asRecorded;
    this.pinsReasons = pinsReasons;
    unplayed = new ArrayList<>(takes);
    this.sink = sink;
  }

  /** A recording that plays and keeps nothing. */
  public static Recording none() {
    Recording none = new Recording(List.of(), take -> {}, true, UnaryOperator.identity());
    none.stop();
    return none;
  }

  /** Ends the calibration. Later calls are neither played back nor kept. */
  public void stop() {
    stopped = true;
  }

  private String keyOf(Sandbox.Call call, Submission candidate) {
    String words =
        String.join(
            "\n",
            asRecorded.apply(call.command().toString()),
            call.place().name(),
            Boolean.toString(call.symbolize()),
            candidate.expectation(),
            UUID.nameUUIDFromBytes(candidate.bytes()).toString());
    return UUID.nameUUIDFromBytes(words.getBytes(UTF_8)).toString();
  }

  /** Runs a call. */
  @FunctionalInterface
  interface Live {
    Execution run() throws InterruptedException;
  }

  /** Plays a call back if it is recorded, and else runs and records it. */
  Execution playOrRun(Sandbox.Call call, Submission candidate, Launch launch, Live live)
      throws InterruptedException {
    if (stopped) {
      return live.run();
    }
    String key = keyOf(call, candidate);
    Take take = next(key).orElse(null);
    if (take != null && !take.isClipped()) {
      return new Execution(
          launch,
          Execution.Ending.valueOf(take.ending()),
          take.status(),
          take.stdout(),
          take.stderr(),
          take.time());
    }
    Execution run = live.run();
    if (take == null) {
      add(key, run);
      return run;
    }
    // The timeout and the course of the search depend on the time, so that stays as it was.
    return new Execution(
        launch, run.ending(), run.status(), run.stdout(), run.stderr(), take.time());
  }

  private synchronized Optional<Take> next(String key) {
    Optional<Take> next = unplayed.stream().filter(take -> take.key().equals(key)).findFirst();
    next.ifPresent(unplayed::remove);
    return next;
  }

  /** A test that could not run has shown nothing, so that is not kept. */
  private synchronized void add(String key, Execution run) {
    if (!stopped && !run.couldNotRun()) {
      String stdout = bounded(run.stdout());
      String stderr = bounded(run.stderr());
      boolean clipped = !stdout.equals(run.stdout()) || !stderr.equals(run.stderr());
      sink.accept(
          new Take(key, run.ending().name(), run.status(), stdout, stderr, run.time(), clipped));
    }
  }

  /** JSON takes six characters for a control character, of which binary output is full. */
  private static String bounded(String text) {
    return text.chars().map(each -> each < ' ' ? 6 : 1).sum() <= MOST_RECORDED
        ? text
        : text.substring(0, END) + "\n...\n" + text.substring(text.length() - END);
  }
}
