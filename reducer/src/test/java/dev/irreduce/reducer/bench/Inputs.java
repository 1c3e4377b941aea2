package dev.irreduce.reducer.bench;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The programs that the benchmarks draw from. */
record Inputs(Path shared) {
  private static final List<String> FIR_OPT =
      List.of("/usr/lib/llvm-22/bin/fir-opt", "-o", "/dev/null");

  /** A program, and the command that verifies it; without one, our own checker stands in. */
  record Sample(Path file, List<String> verifier) {}

  List<Path> corpus(String project) throws IOException {
    return files(shared.resolve("corpus/open").resolve(project));
  }

  List<String> projects() throws IOException {
    try (Stream<Path> folders = Files.list(shared.resolve("corpus/open"))) {
      return folders
          .filter(Files::isDirectory)
          .map(folder -> folder.getFileName().toString())
          .sorted()
          .toList();
    }
  }

  /** The samples of a group: mlir-opt, cases, triton, flang, stablehlo, or corpus/PROJECT. */
  List<Sample> group(String name) throws IOException {
    List<Sample> samples = new ArrayList<>();
    switch (name) {
      case "mlir-opt" ->
          corpus("")
              .forEach(
                  file ->
                      samples.add(
                          new Sample(
                              file,
                              List.of("mlir-opt-22", "--split-input-file", "-o", "/dev/null"))));
      case "triton" ->
          files(shared.resolve("triton/dumps"))
              .forEach(file -> samples.add(new Sample(file, tritonVerifier())));
      case "flang" -> inputsOf("flang-").forEach(file -> samples.add(new Sample(file, FIR_OPT)));
      case "stablehlo" ->
          Stream.concat(inputsOf("xla-").stream(), corpus("stablehlo").stream())
              .forEach(file -> samples.add(new Sample(file, stablehloVerifier())));
      case "cases" -> {
        for (Path file : files(shared.resolve("cases"))) {
          String tool =
              new ObjectMapper()
                  .readTree(file.resolveSibling("case.json").toFile())
                  .get("tool")
                  .asText();
          if (file.getFileName().toString().startsWith("input.") && tool.startsWith("mlir-opt")) {
            samples.add(new Sample(file, List.of(tool, "-o", "/dev/null")));
          }
        }
      }
      default ->
          corpus(name.substring("corpus/".length()))
              .forEach(file -> samples.add(new Sample(file, List.of())));
    }
    return samples;
  }

  private List<Path> inputsOf(String casePrefix) throws IOException {
    return files(shared.resolve("cases")).stream()
        .filter(file -> file.toString().matches(".*/" + casePrefix + "[^/]*/input\\.mlir"))
        .toList();
  }

  private static List<String> stablehloVerifier() {
    return List.of(
        requireNonNullElse(System.getenv("JAX_PYTHON"), "python3"),
        "-c",
        """
        import sys
        from jaxlib.mlir import ir
        from jaxlib.mlir._mlir_libs import _jax_mlir_ext
        from jaxlib.mlir.dialects import chlo, sdy, stablehlo
        registry = ir.DialectRegistry()
        _jax_mlir_ext.register_dialects(registry)
        context = ir.Context()
        context.append_dialect_registry(registry)
        for dialect in (chlo, sdy, stablehlo):
            dialect.register_dialect(context)
        ir.Module.parse(open(sys.argv[1]).read(), context)
        """);
  }

  private static List<String> tritonVerifier() {
    return List.of(
        requireNonNullElse(System.getenv("TRITON_PYTHON"), "python3"),
        "-c",
        """
        import sys
        from triton._C.libtriton import ir, nvidia
        context = ir.context()
        ir.load_dialects(context)
        nvidia.load_dialects(context)
        ir.parse_mlir_module(sys.argv[1], context)
        """);
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> file.toString().matches(".*\\.(mlir|ttg?ir)")).sorted().toList();
    }
  }
}
