package dev.irreduce.reducer.internal.inspect;

import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.InputErrors;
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
    return new Patterns(
        patternFiles.stream().map(file -> Input.readText(file, note -> {})).toList());
  }

  public Assembler assembler(ToolRunner shell) {
    InputErrors.require(
        ptxas == null || shell.find(ptxas).isPresent(), "--ptxas " + ptxas + ": no such program");
    return new Assembler(shell, ptxas != null ? shell.find(ptxas) : Triton.ptxas(shell));
  }
}
