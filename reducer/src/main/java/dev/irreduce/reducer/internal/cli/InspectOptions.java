package dev.irreduce.reducer.internal.cli;

import dev.irreduce.oracles.Shell;
import dev.irreduce.oracles.Triton;
import dev.irreduce.reducer.internal.inspect.Assembler;
import dev.irreduce.reducer.internal.inspect.Patterns;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read facts from IR and PTX. */
final class InspectOptions {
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

  Patterns patterns() {
    return new Patterns(
        files.stream().map(file -> Intake.readable(Input.read(file), note -> {})).toList());
  }

  Assembler assembler(Shell shell) {
    Failure.require(
        ptxas == null || shell.find(ptxas).isPresent(), "--ptxas " + ptxas + ": no such program");
    return new Assembler(shell, ptxas != null ? shell.find(ptxas) : Triton.ptxas(shell));
  }
}
