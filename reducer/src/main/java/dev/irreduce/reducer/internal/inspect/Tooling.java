package dev.irreduce.reducer.internal.inspect;

import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.reducer.internal.triton.TritonKernels;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What facts are read with.
 *
 * @param patternFiles added to the bundled patterns
 * @param ptxas null to look for it
 */
public record Tooling(List<Path> patternFiles, @Nullable String ptxas) {
  public static final Tooling STANDARD = new Tooling(List.of(), null);

  public Patterns patterns() {
    return Patterns.load(patternFiles);
  }

  public Assembler assembler(ToolRunner shell) {
    return TritonKernels.assembler(shell, ptxas);
  }
}
