package dev.irreduce.reducer.internal.timing;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.reducer.internal.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lowers IR to machine code and links it with a C harness. */
final class NativeHarness implements PassBuilder.Harness {
  private static final int NEWEST = 40;
  private static final int OLDEST = 14;

  /** The usual way from buffers to the LLVM dialect. Those that the tool lacks are left out. */
  private static final String LOWERING =
      """
      convert-linalg-to-loops convert-vector-to-scf expand-strided-metadata lower-affine
      convert-scf-to-cf convert-vector-to-llvm convert-complex-to-standard convert-math-to-llvm
      convert-math-to-libm convert-complex-to-llvm arith-expand finalize-memref-to-llvm
      convert-memref-to-llvm convert-index-to-llvm convert-arith-to-llvm convert-func-to-llvm
      convert-cf-to-llvm convert-ub-to-llvm reconcile-unrealized-casts
      """;

  private final ToolRunner shell;
  private final Duration timeout;
  private final List<String> lower = new ArrayList<>();
  private final Path translate;
  private final Path llc;
  private final List<String> link;
  private final List<String> libraries = new ArrayList<>(List.of("-lm"));

  /**
   * Finds the tools that go with an opt tool.
   *
   * @param lowering the passes that take the IR to the LLVM dialect, if not the usual
   * @throws OracleException if a tool is missing, or the harness does not compile
   */
  NativeHarness(
      ToolRunner shell, Path opt, Path harness, Optional<Pipeline> lowering, Duration timeout)
      throws OracleException, IOException, InterruptedException {
    this.shell = shell;
    this.timeout = timeout;
    translate = beside(shell, opt, "mlir-translate");
    llc = beside(shell, opt, "llc");
    String help = shell.run(List.of(opt.toString(), "--help"), timeout).stdout();
    lower.add(opt.toString());
    lowering.ifPresent(passes -> lower.add("--pass-pipeline=" + passes.unwrapped().wrapped()));
    for (String pass : LOWERING.strip().split("\\s+", -1)) {
      if (lowering.isEmpty() && help.contains("--" + pass + " ")) {
        lower.add("--" + pass);
      }
    }
    boolean plainC = harness.toString().endsWith(".c");
    String compiler =
        requireNonNullElse(System.getenv(plainC ? "CC" : "CXX"), plainC ? "cc" : "c++");
    Path object = shell.folder("harness").resolve("harness.o");
    List<String> start = List.of(compiler.strip().split("\\s+"));
    ToolRunner.Result compiled =
        shell.run(plus(start, "-O2", "-c", harness.toString(), "-o", object.toString()), timeout);
    if (!compiled.succeeded()) {
      throw new OracleException("the harness does not compile.\n" + compiled.transcript());
    }
    link = plus(start, object.toString());
    // Copies of strided buffers and printing call into this library.
    Path folder = opt.toRealPath().resolveSibling("../lib").normalize();
    if (Files.exists(folder.resolve("libmlir_c_runner_utils.so"))) {
      libraries.addAll(
          List.of(
              "-L" + folder, "-Wl,-rpath," + folder, "-Wl,--as-needed", "-lmlir_c_runner_utils"));
    }
  }

  /** A tool by its plain name, or else by the newest of Debian's names such as {@code llc-22}. */
  static Optional<Path> newest(ToolRunner shell, String name) {
    return Stream.concat(
            Stream.of(name),
            IntStream.iterate(NEWEST, n -> n >= OLDEST, n -> n - 1).mapToObj(n -> name + "-" + n))
        .flatMap(each -> shell.find(each).stream())
        .findFirst();
  }

  /** Finds an LLVM tool, preferably from the same installation as the opt tool. */
  private static Path beside(ToolRunner shell, Path opt, String name)
      throws OracleException, IOException {
    String version = String.valueOf(opt.getFileName()).replaceFirst(".*?(-\\d+)?$", "$1");
    Path sibling = opt.toRealPath().resolveSibling(name);
    String missing = "a C harness needs %s, which is neither beside %s nor on PATH";
    return Optional.of(sibling)
        .filter(Files::isExecutable)
        .or(() -> shell.find(name + version))
        .or(() -> newest(shell, name))
        .orElseThrow(() -> new OracleException(missing.formatted(name, opt)));
  }

  @Override
  public VariantBuilder.Built build(Path ir) throws InterruptedException {
    String lowered = ir.resolveSibling("llvm.mlir").toString();
    String llvm = ir.resolveSibling("kernel.ll").toString();
    String object = ir.resolveSibling("kernel.o").toString();
    String program = ir.resolveSibling("run").toString();
    for (List<String> step :
        List.of(
            plus(lower, ir.toString(), "-o", lowered),
            List.of(translate.toString(), "--mlir-to-llvmir", lowered, "-o", llvm),
            List.of(
                llc.toString(),
                "-O3",
                "--relocation-model=pic",
                "--filetype=obj",
                llvm,
                "-o",
                object),
            plus(plus(link, object, "-o", program), libraries.toArray(String[]::new)))) {
      ToolRunner.Result run = shell.run(step, timeout);
      if (!run.succeeded()) {
        return VariantBuilder.Built.failed(run, Optional.of(ir));
      }
    }
    return new VariantBuilder.Built(List.of(program), Optional.of(ir), Optional.empty());
  }

  private static List<String> plus(List<String> words, String... more) {
    return Stream.concat(words.stream(), Stream.of(more)).toList();
  }
}
