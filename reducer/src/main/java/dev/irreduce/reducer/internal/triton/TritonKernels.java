package dev.irreduce.reducer.internal.triton;

import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.input.Bytecode;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.input.InputConverter;
import dev.irreduce.reducer.internal.input.LoadSettings;
import dev.irreduce.reducer.internal.inspect.Assembler;
import dev.irreduce.reducer.internal.inspect.Inspection;
import dev.irreduce.reducer.internal.inspect.IrView;
import dev.irreduce.reducer.internal.inspect.KernelStage;
import dev.irreduce.reducer.internal.inspect.Patterns;
import dev.irreduce.reducer.internal.inspect.Ptx;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads kernels from files and from the folders that Triton dumps. Files that differ only in their
 * extension, such as {@code k.ttir} and {@code k.ptx}, are stages of one kernel.
 */
public final class TritonKernels implements AutoCloseable {
  static final String TTIR = "ttir";
  static final String TTGIR = "ttgir";

  /** The stages in the order in which they are made. */
  private static final List<String> ORDER =
      List.of(KernelStage.MLIR, TTIR, TTGIR, KernelStage.LLIR, KernelStage.PTX);

  private static final Pattern LOWER_STAGE = Pattern.compile("(?i)[^.].*\\.(llir|ptx)");
  private static final int DEEPEST = 4;

  private final List<Path> patternFiles;
  private final @Nullable String ptxas;
  private final LoadSettings loading;
  private final Sandbox sandbox;
  private final ToolRunner shell;

  public TritonKernels(List<Path> patternFiles, @Nullable String ptxas, LoadSettings loading)
      throws IOException, InterruptedException {
    this.patternFiles = patternFiles;
    this.ptxas = ptxas;
    this.loading = loading;
    sandbox = Sandbox.open(SandboxOptions.local(SandboxOptions.temporary(), false), "kernel.ptx");
    shell = new ToolRunner(sandbox);
  }

  /** Finds the ptxas that the user named, or with null the one that Triton would use. */
  public static Assembler assembler(ToolRunner shell, @Nullable String ptxas) {
    Optional<Path> tool = ptxas != null ? shell.find(ptxas) : Triton.ptxas(shell);
    InputErrors.require(
        ptxas == null || tool.isPresent(), "--ptxas " + ptxas + ": no such program");
    return new Assembler(shell, tool);
  }

  public List<Inspection> in(List<Path> places) throws IOException, InterruptedException {
    return inspect(places, false);
  }

  /** The kernels that a command compiles, dumped in an empty folder or else in a temporary one. */
  public List<Inspection> compiledBy(List<String> command, Optional<Path> keepIn)
      throws IOException, InterruptedException {
    Path folder = keepIn.isPresent() ? keepIn.orElseThrow() : shell.folder("dump");
    try (Stream<Path> old = Files.list(Files.createDirectories(folder))) {
      InputErrors.require(
          old.findAny().isEmpty(),
          folder + ": is not empty, and an old dump would be mixed with the new");
    }
    ToolRunner.Result run = Triton.dump(shell, command, folder);
    if (filesIn(folder).isEmpty()) {
      throw new IOException("the command compiled no Triton kernel.\n" + run.transcript());
    }
    if (!run.succeeded()) {
      loading
          .notes()
          .accept("the command failed, so the dump may be incomplete.\n" + run.transcript());
    }
    return inspect(List.of(folder), keepIn.isEmpty());
  }

  private List<Inspection> inspect(List<Path> places, boolean relative)
      throws IOException, InterruptedException {
    Patterns patterns = Patterns.load(patternFiles);
    Assembler assembler = assembler(shell, ptxas);
    Map<String, Map<String, KernelStage>> kernels = new LinkedHashMap<>();
    for (Path place : places) {
      List<Path> files = Files.isDirectory(place) ? filesIn(place) : List.of(place);
      InputErrors.require(
          !files.isEmpty(), place + ": has no .mlir, .ttir, .ttgir, .llir or .ptx file");
      for (Path file : files) {
        Source raw = Input.read(file);
        Source text = Bytecode.isIn(raw) ? raw : InputConverter.readable(raw, note -> {});
        String language = KernelStage.languageOf(text);
        boolean isMlir = language.equals(KernelStage.MLIR);
        String stage = isMlir ? mlirStage(text) : language;
        String name = (relative ? place.relativize(file) : file).toString();
        String kernel = name.replaceFirst("(?i)\\.(ttir|ttgir|llir|ptx)$", "");
        boolean taken = kernels.getOrDefault(kernel, Map.of()).containsKey(stage);
        kernels
            .computeIfAbsent(
                taken ? name : kernel,
                key -> new TreeMap<>(Comparator.comparingInt(ORDER::indexOf)))
            .put(
                stage,
                isMlir
                    ? new IrView(loading.parse(raw), patterns)
                    : new Ptx(text, language, patterns));
      }
    }
    List<Inspection> inspections = new ArrayList<>();
    for (Map.Entry<String, Map<String, KernelStage>> kernel : kernels.entrySet()) {
      List<String> warnings = StageConsistency.warnings(kernel.getValue());
      Inspection inspection =
          new Inspection(kernel.getKey(), kernel.getValue(), warnings, patterns);
      inspection.measure(assembler);
      inspections.add(inspection);
    }
    return inspections;
  }

  private static String mlirStage(Source text) {
    if (!Triton.isTritonIr(text.raw())) {
      return KernelStage.MLIR;
    }
    return Triton.isGpuIr(text.name(), text.raw()) ? TTGIR : TTIR;
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder, DEEPEST, FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(
              file ->
                  Input.isIrFile(file)
                      || (LOWER_STAGE.matcher(String.valueOf(file.getFileName())).matches()
                          && Files.isRegularFile(file)))
          .sorted()
          .toList();
    }
  }

  @Override
  public void close() {
    sandbox.close();
  }
}
