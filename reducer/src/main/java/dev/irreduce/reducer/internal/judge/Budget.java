package dev.irreduce.reducer.internal.judge;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How a search may spend calls. None of it changes which questions are asked, or their order.
 *
 * @param jobs the most calls to run at once
 * @param maxCalls when to stop; answers that an earlier run got do not count
 * @param maxTime when to stop, counted from the start of this search
 * @param retryFor how long to wait for an oracle that has stopped working
 * @param notes hears of such waits
 */
public record Budget(
    int jobs, int maxCalls, Optional<Duration> maxTime, Duration retryFor, Consumer<String> notes) {
  public static final Budget DEFAULT = of(1, Integer.MAX_VALUE);

  /** With no time limit, and no waiting for a broken oracle. */
  public static Budget of(int jobs, int maxCalls) {
    return new Budget(jobs, maxCalls, Optional.empty(), Duration.ZERO, note -> {});
  }
}
