package dev.irreduce.reducer.internal.inspect;

import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.input.Bytecode;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.input.Intake;
import dev.irreduce.reducer.internal.input.Loading;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds kernels in files and dump folders. Files that differ only in their extension are stages of
 * one.
 */
public final class Kernels implements AutoCloseable {
  private static final Pattern LOWER_STAGE = Pattern.compile("(?i)[^.].*\\.(llir|ptx)");
  private static final int DEEPEST = 4;

  private final Tooling tooling;
  private final Loading loading;
  private final Sandbox bench;
  private final ToolRunner shell;

  public Kernels(Tooling tooling, Loading loading) throws IOException, InterruptedException {
    this.tooling = tooling;
    this.loading = loading;
    bench = Sandbox.open(SandboxOptions.local(SandboxOptions.temporary(), false), "kernel.ptx");
    shell = new ToolRunner(bench);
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
    Patterns patterns = tooling.patterns();
    Assembler assembler = tooling.assembler(shell);
    Map<String, Map<KernelStage, Source>> kernels = new LinkedHashMap<>();
    for (Path place : places) {
      List<Path> files = Files.isDirectory(place) ? filesIn(place) : List.of(place);
      InputErrors.require(
          !files.isEmpty(), place + ": has no .mlir, .ttir, .ttgir, .llir or .ptx file");
      for (Path file : files) {
        Source raw = Input.read(file);
        Source text = Bytecode.isIn(raw) ? raw : Intake.readable(raw, note -> {});
        KernelStage stage = KernelStage.of(text);
        String name = (relative ? place.relativize(file) : file).toString();
        String kernel = name.replaceFirst("(?i)\\.(ttir|ttgir|llir|ptx)$", "");
        boolean taken = kernels.getOrDefault(kernel, Map.of()).containsKey(stage);
        kernels
            .computeIfAbsent(taken ? name : kernel, key -> new EnumMap<>(KernelStage.class))
            .put(stage, stage.isMlir() ? ir(raw) : text);
      }
    }
    List<Inspection> inspections = new ArrayList<>();
    for (Map.Entry<String, Map<KernelStage, Source>> kernel : kernels.entrySet()) {
      Inspection inspection =
          new Inspection(kernel.getKey(), kernel.getValue(), loading.facts(), patterns);
      inspection.measure(assembler);
      inspections.add(inspection);
    }
    return inspections;
  }

  private Source ir(Source file) throws IOException, InterruptedException {
    Intake.Text text = loading.intake().accept(file);
    if (text.lackOfIr().isPresent()) {
      throw new ParseException(text.lackOfIr().orElseThrow());
    }
    return text.source();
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
    bench.close();
  }
}
