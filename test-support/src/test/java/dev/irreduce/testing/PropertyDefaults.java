package dev.irreduce.testing;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/**
 * Gives every jqwik property a fixed seed and a time limit, as jqwik has no setting for either. A
 * property that names its own seed keeps it.
 */
public final class PropertyDefaults implements AroundPropertyHook {
  private static final long LIMIT_SECONDS = 300;

  @Override
  public PropagationMode propagateTo() {
    return PropagationMode.ALL_DESCENDANTS;
  }

  @Override
  public PropertyExecutionResult aroundProperty(
      PropertyLifecycleContext context, PropertyExecutor property) {
    if (context.attributes().seed().isEmpty()) {
      context.attributes().setSeed("1");
    }
    // jqwik needs the property on this thread, so a late one can only be interrupted. If it ignores
    // that, Maven's limit on the whole JVM ends it.
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    long start = System.nanoTime();
    Future<?> interrupts =
        timer.scheduleAtFixedRate(Thread.currentThread()::interrupt, LIMIT_SECONDS, 1, SECONDS);
    try {
      PropertyExecutionResult result = property.execute();
      return System.nanoTime() - start < SECONDS.toNanos(LIMIT_SECONDS)
          ? result
          : result.mapToFailed("timed out after " + LIMIT_SECONDS + " seconds");
    } finally {
      interrupts.cancel(false);
      timer.shutdown();
      Thread.interrupted();
    }
  }
}
