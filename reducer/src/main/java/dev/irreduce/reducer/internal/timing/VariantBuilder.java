package dev.irreduce.reducer.internal.timing;

import dev.irreduce.oracles.internal.tool.ToolRunner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Builds the variants of a study. A factor is one of the passes or switches under study. */
public interface VariantBuilder {
  /** The factors' names, in order and each different. */
  List<String> factors();

  /** Builds with the factors at these positions, in an empty folder. */
  Built build(BitSet kept, Path folder) throws IOException, InterruptedException;

  /**
   * What a build gave.
   *
   * @param command runs and checks it; empty if the build failed
   * @param ir the program after the passes, if there is one
   * @param failure the step that failed, if one did
   */
  record Built(List<String> command, Optional<Path> ir, Optional<ToolRunner.Result> failure) {
    static Built failed(ToolRunner.Result step, Optional<Path> ir) {
      return new Built(List.of(), ir, Optional.of(step));
    }
  }

  /** Numbers repeated names: {@code cse, sccp, cse} gives {@code cse#1, sccp, cse#2}. */
  static List<String> distinct(List<String> names) {
    return IntStream.range(0, names.size())
        .mapToObj(
            i ->
                names.get(i)
                    + (Collections.frequency(names, names.get(i)) == 1
                        ? ""
                        : "#" + Collections.frequency(names.subList(0, i + 1), names.get(i))))
        .toList();
  }
}
