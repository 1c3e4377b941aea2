package dev.irreduce.reducer.internal.cli;

import dev.irreduce.reducer.Reducer;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how a run uses machines and time. None of them changes its result. */
final class RunOptions {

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

  /** Fills in what an earlier command gave and this one does not. Budgets are for one command. */
  void inherit(RunOptions earlier) {
    site.inherit(earlier.site);
    retryFor = retryFor != null ? retryFor : earlier.retryFor;
    maxDisk = maxDisk != null ? maxDisk : earlier.maxDisk;
  }

  /** One command may run an ablation and then a reduction. */
  private Duration leftOf(Duration limit) {
    return Collections.max(List.of(Duration.ZERO, limit.minusNanos(System.nanoTime() - started)));
  }

  Reducer applyTo(Reducer reducer) {
    return new Given<>(reducer.withMaxCalls(maxCalls))
        .set(maxTime == null ? null : leftOf(maxTime), Reducer::withMaxTime)
        .set(retryFor, Reducer::withRetryFor)
        .set(maxDisk, Reducer::withMaxDisk)
        .get();
  }
}
