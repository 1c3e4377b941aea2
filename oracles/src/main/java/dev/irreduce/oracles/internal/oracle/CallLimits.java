package dev.irreduce.oracles.internal.oracle;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The user's limits on one call.
 *
 * @param timeout or null for ten times what the input took
 * @param memory the most resident bytes that the call's processes may hold together
 * @param cleanup a shell command to run after a call hits a limit
 */
public record CallLimits(@Nullable Duration timeout, long memory, @Nullable String cleanup) {
  public static final CallLimits NONE = new CallLimits(null, Long.MAX_VALUE, null);
}
