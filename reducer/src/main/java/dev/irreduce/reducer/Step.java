package dev.irreduce.reducer;

import dev.irreduce.oracles.Tag;
import java.time.Instant;
import java.util.List;

/**
 * An attempt that was kept, as a link in a run's chain. Step 0 is the input, and its call is 0.
 * Only this library implements the interface.
 */
public interface Step extends Attempt {
  /** Its place in the chain. */
  int number();

  /** The hypotheses of up to 100 of its edits. */
  List<String> edits();

  /** The weakest tag between the input and this step. */
  Tag chainTag();

  /** When it was made. */
  Instant at();
}
