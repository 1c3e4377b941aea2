package dev.irreduce.reducer.internal.triage;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How long to wait for the test on a file, going by the calls that have ended so far. */
final class Patience {
  private static final int FACTOR = 10;
  private static final Duration LEAST_FOR_A_FILE = Duration.ofSeconds(30);
  private static final Duration LEAST_FOR_A_KNOWN_HANG = Duration.ofSeconds(5);

  private final Optional<Duration> given;
  private final LongSummaryStatistics millis = new LongSummaryStatistics();

  /** The user's {@code --timeout}, if there is one, is always used. */
  Patience(@Nullable Duration given) {
    this.given = Optional.ofNullable(given);
  }

  synchronized void saw(Sighting sighting) {
    if (!sighting.hangs() && sighting.millis() > 0) {
      millis.accept(sighting.millis());
    }
  }

  /** After this long, a file counts as a hang. It gets one more second for each megabyte. */
  synchronized Duration forAFile(long bytes) {
    return given.orElse(
        scaled(Math.max(0, millis.getMax()), LEAST_FOR_A_FILE).plusSeconds(bytes >> 20));
  }

  /** Reducing a hang waits for it many times, so that wait is shorter. */
  synchronized Duration forAKnownHang(long bytes) {
    return given.orElse(
        scaled((long) millis.getAverage(), LEAST_FOR_A_KNOWN_HANG).plusSeconds(bytes >> 20));
  }

  private static Duration scaled(long millis, Duration least) {
    return Collections.max(List.of(least, Duration.ofSeconds(millis * FACTOR / 1000)));
  }
}
