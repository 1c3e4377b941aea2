package dev.irreduce.reducer;

import dev.irreduce.reducer.internal.run.Interrupter;
import java.util.HashSet;
import java.util.Set;

/**
 * Stops reductions from any thread, or from a listener. Each ends its oracle's processes and
 * returns the best result so far. One that has not yet confirmed the failure throws {@link
 * InterruptedException}.
 */
public final class Cancellation {
  private final Set<Interrupter> running = new HashSet<>();
  private boolean cancelled;

  /** One that is not cancelled yet. */
  public Cancellation() {}

  /** Stops the reductions that were given this, and any that are started with it later. */
  public synchronized void cancel() {
    cancelled = true;
    running.forEach(Interrupter::fire);
  }

  synchronized void watch(Interrupter run) {
    running.add(run);
    if (cancelled) {
      run.fire();
    }
  }

  synchronized void forget(Interrupter run) {
    running.remove(run);
  }
}
