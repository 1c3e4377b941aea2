package dev.irreduce.reducer.internal.cli;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.reducer.internal.search.Pace;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how a run uses machines and time. None of them changes its result. */
final class RunOptions {
  private static final long DEFAULT_DISK = 2L << 30;
  private static final Duration LEAST_RETRY = Duration.ofSeconds(30);
  private static final int RETRY_FACTOR = 20;

  @Mixin SiteOptions site = new SiteOptions();

  @Option(
      names = "--max-calls",
      paramLabel = "N",
      description = "Stop after this many calls, not counting calibration and control runs.")
  int maxCalls = Integer.MAX_VALUE;

  @Option(
      names = "--max-time",
      paramLabel = "TIME",
      description = "Stop after this long, such as 8h.")
  @Nullable Duration maxTime;

  @Option(
      names = "--retry-for",
      paramLabel = "TIME",
      description =
          "Wait this long for a test that stops working (default: 20 times the first call, at least"
              + " 30s).")
  @Nullable Duration retryFor;

  @Option(
      names = "--max-disk",
      paramLabel = "SIZE",
      converter = Converters.Bytes.class,
      description =
          "Beyond this, keep only the hash of large steps that have been bettered (default: 2G).")
  @Nullable Long maxDisk;

  @Option(names = "--json", description = "Print events and the summary as JSON lines.")
  boolean json;

  @Option(names = "--quiet", description = "Print no progress.")
  boolean quiet;

  private final long started = System.nanoTime();

  void validate() {
    site.validate();
    Failure.require(maxCalls >= 0, "--max-calls must not be negative");
  }

  /** Fills in what an earlier command gave and this one does not. Budgets are for one command. */
  void inherit(RunOptions earlier) {
    site.inherit(earlier.site);
    retryFor = retryFor != null ? retryFor : earlier.retryFor;
    maxDisk = maxDisk != null ? maxDisk : earlier.maxDisk;
  }

  long diskLimit() {
    return requireNonNullElse(maxDisk, DEFAULT_DISK);
  }

  /** What remains of the time limit. */
  Optional<Duration> timeLeft() {
    return Optional.ofNullable(maxTime).map(limit -> limit.minusNanos(System.nanoTime() - started));
  }

  Pace pace(Duration firstCall, Consumer<String> notes) {
    Duration patience = Collections.max(List.of(LEAST_RETRY, firstCall.multipliedBy(RETRY_FACTOR)));
    return new Pace(
        site.jobs(), maxCalls, timeLeft(), requireNonNullElse(retryFor, patience), notes);
  }
}
