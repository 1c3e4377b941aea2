package dev.irreduce.reducer;

import dev.irreduce.reducer.internal.inspect.Inspection;
import dev.irreduce.reducer.internal.inspect.InspectionReport;
import dev.irreduce.reducer.internal.triton.TritonKernels;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Shows what a compiler decided, from MLIR, LLVM IR, PTX or Triton's dump folders. It never
 * changes; each {@code with} method gives a new one.
 */
public final class Inspector {

  final List<Path> patternFiles;
  final @Nullable String ptxas;
  private final Loader loader;

  /**
   * What the files of one kernel show. Only this library implements the interface.
   *
   * @since 0.2.0
   */
  public interface Kernel {
    /** The path of its files, without the extension of a stage. */
    String name();

    /** Every fact by name, such as {@code spills}. One that no stage tells is empty. */
    Map<String, OptionalLong> facts();

    /**
     * One of {@link #facts}, or the count {@code op:NAME} or {@code op_in_loop:NAME}.
     *
     * @throws IllegalArgumentException if there is no fact of that name
     */
    OptionalLong fact(String name);

    /** The GPU ops, layouts and instructions that no pattern knows, so that no fact counts them. */
    List<String> unrecognised();

    /** The signs that its stages come from different compilations. */
    List<String> warnings();
  }

  private Inspector(List<Path> patternFiles, @Nullable String ptxas, Loader loader) {

    this.patternFiles = patternFiles;
    this.ptxas = ptxas;
    this.loader = loader;
  }

  /** With the bundled patterns, and the ptxas that Triton would use. */
  public static Inspector standard() {
    return new Inspector(List.of(), null, Loader.standard());
  }

  /** With this loader for MLIR. The inspector's notes go where the loader's do. */
  public Inspector withLoader(Loader other) {
    return new Inspector(patternFiles, ptxas, other);
  }

  /** With files that name more ops, layouts and instructions to recognise. */
  public Inspector withPatterns(List<Path> files) {
    return new Inspector(List.copyOf(files), ptxas, loader);
  }

  /** With this tool for registers and spills. */
  public Inspector withPtxas(String tool) {
    return new Inspector(patternFiles, tool, loader);
  }

  /**
   * Inspects files and folders. Files that differ only in their extension are stages of one kernel.
   */
  public Report inspect(List<Path> places) throws IOException, InterruptedException {
    List<Inspection> found = read(places);
    return InspectionReport.of(found, places.size() == 2 && found.size() == 2);
  }

  /**
   * The same as {@link #inspect}, with the facts as values. To get those of a command, read the
   * folder that {@link #dump} has kept.
   *
   * @since 0.2.0
   */
  public List<Kernel> kernels(List<Path> places) throws IOException, InterruptedException {
    return List.copyOf(read(places));
  }

  /** Puts two kernels side by side, or the kernels of two folders by name. */
  public Report compare(Path first, Path second) throws IOException, InterruptedException {
    try (TritonKernels kernels = new TritonKernels(patternFiles, ptxas, loader.settings)) {
      return InspectionReport.compared(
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
    try (TritonKernels kernels = new TritonKernels(patternFiles, ptxas, loader.settings)) {
      return InspectionReport.of(kernels.compiledBy(command, keepIn), false);
    }
  }

  private List<Inspection> read(List<Path> places) throws IOException, InterruptedException {
    try (TritonKernels kernels = new TritonKernels(patternFiles, ptxas, loader.settings)) {
      return kernels.in(places);
    }
  }
}
