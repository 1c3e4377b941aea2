package dev.irreduce.reducer;

import dev.irreduce.oracles.Verdict;
import java.nio.file.Path;
import java.util.List;

/**
 * What the test said of variants of a run's result. Only this library implements the interface.
 *
 * @since 0.2.0
 */
public interface Explanation extends Report {
  /** The calls that an explanation may take, unless another limit is given. */
  int DEFAULT_CALLS = 40;

  /**
   * The result with one thing changed, or two.
   *
   * @param file its IR, in the run folder
   * @param change what was changed, in words
   * @param verdict what the test said of it
   */
  record Variant(Path file, String change, Verdict verdict) {}

  /** Every variant that was run. */
  List<Variant> variants();

  /** One sentence for each thing that was varied. Those that made a difference come first. */
  List<String> conditions();

  /** What the verdicts cannot be trusted for with this test, or why nothing was varied. */
  List<String> caveats();

  /** How many processes it took. That is none if the run had been explained before. */
  int calls();
}
