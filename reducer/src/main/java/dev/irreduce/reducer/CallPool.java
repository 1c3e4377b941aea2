package dev.irreduce.reducer;

import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.sandbox.SandboxPool;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A scratch folder and a number of slots that several oracles and reductions share. Together they
 * never run more tests at once than it has slots, and each running test has its own {@code
 * REDUCE_SLOT}. Close it after the last of them.
 *
 * @see ExternalOracle#withPool
 * @since 0.2.0
 */
public final class CallPool implements AutoCloseable {
  final SandboxPool pool;

  private CallPool(SandboxPool pool) {
    this.pool = pool;
  }

  /** Opens a pool in the folder for temporary files. */
  public static CallPool open(int slots) throws IOException {
    return open(slots, SandboxOptions.temporary());
  }

  /** Opens a pool in the given folder. With a launcher, every node must see that folder. */
  public static CallPool open(int slots, Path scratch) throws IOException {
    InputErrors.require(
        slots >= 1 && slots <= Reducer.MOST_JOBS,
        "a pool has from 1 to " + Reducer.MOST_JOBS + " slots");
    return new CallPool(new SandboxPool(scratch, slots));
  }

  @Override
  public void close() {
    pool.close();
  }
}
