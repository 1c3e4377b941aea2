package dev.irreduce.reducer.internal.option;

import dev.irreduce.reducer.Inspector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read facts from IR and PTX. */
public final class InspectOptions {
  @Option(
      names = "--patterns",
      paramLabel = "FILE",
      description = "Add names of ops, layouts and instructions to recognise. May be repeated.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--ptxas",
      paramLabel = "TOOL",
      description =
          "For registers and spills (default: TRITON_PTXAS_PATH, Triton's own, PATH or CUDA_HOME).")
  @Nullable String ptxas;

  public Inspector inspector() {
    Inspector inspector = Inspector.standard().withPatterns(files);
    return ptxas == null ? inspector : inspector.withPtxas(ptxas);
  }
}
