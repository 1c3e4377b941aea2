package dev.irreduce.reducer;

import dev.irreduce.reducer.internal.inspect.Inspection;
import dev.irreduce.reducer.internal.inspect.Inspections;
import dev.irreduce.reducer.internal.inspect.Kernels;
import dev.irreduce.reducer.internal.inspect.Tooling;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Shows what a compiler decided, from MLIR, LLVM IR, PTX or Triton's dump folders. It never
 * changes; each {@code with} method gives a new one.
 */
public final class Inspector {
  final Tooling tooling;
  private final Loader loader;

  private Inspector(Tooling tooling, Loader loader) {
    this.tooling = tooling;
    this.loader = loader;
  }

  /** With the bundled patterns, and the ptxas that Triton would use. */
  public static Inspector standard() {
    return new Inspector(Tooling.STANDARD, Loader.standard());
  }

  /** With this way to read MLIR. Its receiver of notes gets the inspector's too. */
  public Inspector withLoader(Loader other) {
    return new Inspector(tooling, other);
  }

  /** With files that name more ops, layouts and instructions to recognise. */
  public Inspector withPatterns(List<Path> files) {
    return new Inspector(new Tooling(List.copyOf(files), tooling.ptxas()), loader);
  }

  /** With this tool for registers and spills. */
  public Inspector withPtxas(String tool) {
    return new Inspector(new Tooling(tooling.patternFiles(), tool), loader);
  }

  /**
   * Inspects files and folders. Files that differ only in their extension are stages of one kernel.
   */
  public Report inspect(List<Path> places) throws IOException, InterruptedException {
    try (Kernels kernels = new Kernels(tooling, loader.settings)) {
      List<Inspection> found = kernels.in(places);
      return Inspections.of(found, places.size() == 2 && found.size() == 2);
    }
  }

  /** Puts two kernels side by side, or the kernels of two folders by name. */
  public Report compare(Path first, Path second) throws IOException, InterruptedException {
    try (Kernels kernels = new Kernels(tooling, loader.settings)) {
      return Inspections.compared(
          kernels.in(List.of(first)), kernels.in(List.of(second)), loader.settings.notes());
    }
  }

  /**
   * Runs a command with Triton's cache bypassed, and inspects what it compiles.
   *
   * @param keepIn an empty folder in which the dump stays, if it is wanted
   * @throws IOException also if the command compiles no kernel
   */
  public Report dump(List<String> command, Optional<Path> keepIn)
      throws IOException, InterruptedException {
    try (Kernels kernels = new Kernels(tooling, loader.settings)) {
      return Inspections.of(kernels.compiledBy(command, keepIn), false);
    }
  }
}
