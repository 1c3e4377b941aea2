package dev.irreduce.reducer.internal.option;

import dev.irreduce.reducer.Reducer;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how a run uses machines and time. None of them changes its result. */
public final class RunOptions {

  @Mixin SiteOptions site = new SiteOptions();

  @Option(
      names = "--max-calls",
      paramLabel = "N",
      description = "Stop after this many calls, not counting calibration and checks of validity.")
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
          "Once the run folder is this large, keep only the hash of large earlier steps (default:"
              + " 2G).")
  @Nullable Long maxDisk;

  @Option(
      names = "--explain",
      description = "At the end, vary the result to see what the failure depends on.")
  public boolean explain;

  @Option(names = "--json", description = "Print events and the summary as JSON lines.")
  public boolean json;

  @Option(names = "--quiet", description = "Print no progress.")
  public boolean quiet;

  private final long started = System.nanoTime();

  /** One command may run an ablation and then a reduction, which share its time limit. */
  private Duration leftOf(Duration limit) {
    return Collections.max(List.of(Duration.ZERO, limit.minusNanos(System.nanoTime() - started)));
  }

  public Reducer applyTo(Reducer plain) {
    Reducer reducer = applyLasting(plain).withMaxCalls(maxCalls);
    return maxTime == null ? reducer : reducer.withMaxTime(leftOf(maxTime));
  }

  /**
   * Applies the options that a resumed run keeps. The limits on calls and time are not among them.
   */
  public Reducer applyLasting(Reducer plain) {
    Reducer reducer = site.applyTo(plain);
    reducer = retryFor == null ? reducer : reducer.withRetryFor(retryFor);
    return maxDisk == null ? reducer : reducer.withMaxDisk(maxDisk);
  }
}
