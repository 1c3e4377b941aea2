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
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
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
  private final List<String> lower;
  private final Path translate;
  private final Path llc;
  private final List<String> link = new ArrayList<>();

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
    lower =
        Stream.concat(
                Stream.of(opt.toString()),
                lowering
                    .map(passes -> Stream.of("--pass-pipeline=" + passes.unwrapped().wrapped()))
                    .orElseGet(
                        () ->
                            Arrays.stream(LOWERING.strip().split("\\s+"))
                                .map(pass -> "--" + pass)
                                .filter(flag -> help.contains(flag + " "))))
            .toList();
    boolean plainC = harness.toString().endsWith(".c");
    String compiler =
        requireNonNullElse(System.getenv(plainC ? "CC" : "CXX"), plainC ? "cc" : "c++");
    Path object = shell.folder("harness").resolve("harness.o");
    List<String> start = List.of(compiler.strip().split("\\s+"));
    ToolRunner.Result compiled =
        shell.run(
            Stream.concat(
                    start.stream(),
                    Stream.of("-O2", "-c", harness.toString(), "-o", object.toString()))
                .toList(),
            timeout);
    if (!compiled.succeeded()) {
      throw new OracleException("the harness does not compile.\n" + compiled.transcript());
    }
    link.addAll(start);
    link.addAll(List.of(object.toString(), "-lm"));
    // Copies of strided buffers and printing call into this library.
    Path libraries = opt.toRealPath().resolveSibling("../lib").normalize();
    if (Files.exists(libraries.resolve("libmlir_c_runner_utils.so"))) {
      link.addAll(
          List.of(
              "-L" + libraries,
              "-Wl,-rpath," + libraries,
              "-Wl,--as-needed",
              "-lmlir_c_runner_utils"));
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

  private static Path beside(ToolRunner shell, Path opt, String name)
      throws OracleException, IOException {
    String version = String.valueOf(opt.getFileName()).replaceFirst(".*?(-\\d+)?$", "$1");
    Path sibling = opt.toRealPath().resolveSibling(name);
    return Optional.of(sibling)
        .filter(Files::isExecutable)
        .or(() -> shell.find(name + version))
        .or(() -> newest(shell, name))
        .orElseThrow(
            () ->
                new OracleException(
                    "a C harness needs "
                        + name
                        + ", which is neither beside "
                        + opt
                        + " nor on PATH"));
  }

  @Override
  public Builder.Built build(Path ir) throws InterruptedException {
    UnaryOperator<String> file = name -> ir.resolveSibling(name).toString();
    List<String> linking = new ArrayList<>(link);
    linking.addAll(
        linking.indexOf("-lm"), List.of(file.apply("kernel.o"), "-o", file.apply("run")));
    for (List<String> step :
        List.of(
            Stream.concat(lower.stream(), Stream.of(ir.toString(), "-o", file.apply("llvm.mlir")))
                .toList(),
            List.of(
                translate.toString(),
                "--mlir-to-llvmir",
                file.apply("llvm.mlir"),
                "-o",
                file.apply("kernel.ll")),
            List.of(
                llc.toString(),
                "-O3",
                "--relocation-model=pic",
                "--filetype=obj",
                file.apply("kernel.ll"),
                "-o",
                file.apply("kernel.o")),
            linking)) {
      ToolRunner.Result run = shell.run(step, timeout);
      if (!run.succeeded()) {
        return Builder.Built.failed(run, Optional.of(ir));
      }
    }
    return new Builder.Built(List.of(file.apply("run")), Optional.of(ir), Optional.empty());
  }
}
