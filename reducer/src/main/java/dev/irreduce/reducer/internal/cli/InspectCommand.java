package dev.irreduce.reducer.internal.cli;

import dev.irreduce.oracles.Shell;
import dev.irreduce.oracles.Triton;
import dev.irreduce.oracles.Workbench;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.Source;
import dev.irreduce.reducer.internal.inspect.Assembler;
import dev.irreduce.reducer.internal.inspect.Inspection;
import dev.irreduce.reducer.internal.inspect.Patterns;
import dev.irreduce.reducer.internal.inspect.Stage;
import dev.irreduce.reducer.internal.report.InspectionReport;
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
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "inspect",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    sortOptions = false,
    usageHelpWidth = 100,
    customSynopsis = {
      "reduce inspect [OPTION]... FILE|DIR...",
      "       reduce inspect --dump [OPTION]... [DIR] -- COMMAND..."
    },
    description =
        "Show what the compiler decided, from MLIR, LLVM IR, PTX or a Triton dump folder.")
final class InspectCommand implements Callable<Integer> {
  private static final Pattern STAGE_FILE =
      Pattern.compile("(?i)([^.].*)\\.(mlir|tileir|ttir|ttgir|llir|ptx)");
  private static final int DEEPEST = 4;

  private final Console console;
  private final Arguments arguments;

  @Parameters(
      paramLabel = "FILE|DIR",
      description = "Files that differ only in their extension are stages of one kernel.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "--compare",
      description = "Put two kernels side by side, or the kernels of two folders by name.")
  boolean compare;

  @Option(
      names = "--dump",
      description =
          "Run COMMAND with Triton's cache bypassed, and inspect what it compiles. DIR keeps the"
              + " dump.")
  boolean dump;

  @Mixin InspectOptions reading = new InspectOptions();
  @Mixin FactsOptions facts = new FactsOptions();

  @Option(names = "--json", description = "Print one JSON line for each kernel.")
  boolean json;

  InspectCommand(Console console, Arguments arguments) {
    this.console = console;
    this.arguments = arguments;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Optional<List<String>> command = arguments.command();
    Failure.require(
        dump ? command.filter(words -> !words.isEmpty()).isPresent() : command.isEmpty(),
        "--dump and -- COMMAND go together");
    Failure.require(
        dump ? paths.size() <= 1 && !compare : !paths.isEmpty(),
        dump
            ? "--dump takes at most one folder, and no --compare"
            : "name a file or a dump folder");
    Failure.require(!compare || paths.size() == 2, "--compare takes two files or folders");
    try (Workbench bench = Workbench.open(SiteOptions.local(false), "kernel.ptx")) {
      Shell shell = new Shell(bench);
      List<Path> places = dump ? List.of(dump(shell, command.orElseThrow())) : paths;
      if (compare) {
        show(inspect(places.subList(0, 1), shell), inspect(places.subList(1, 2), shell));
      } else {
        List<Inspection> kernels = inspect(places, shell);
        kernels.forEach(this::show);
        if (places.size() == 2 && kernels.size() == 2 && !json) {
          console.out().print(InspectionReport.sideBySide(kernels.get(0), kernels.get(1)));
        }
      }
      return 0;
    }
  }

  private Path dump(Shell shell, List<String> command) throws IOException, InterruptedException {
    Path folder = paths.isEmpty() ? shell.folder("dump") : paths.get(0);
    try (Stream<Path> old = Files.list(Files.createDirectories(folder))) {
      Failure.require(
          old.findAny().isEmpty(),
          folder + ": is not empty, and an old dump would be mixed with the new");
    }
    Shell.Result run = Triton.dump(shell, command, folder);
    if (filesIn(folder).isEmpty()) {
      throw new Failure(
          Failure.FAILED, "the command compiled no Triton kernel.\n" + run.transcript());
    }
    if (!run.succeeded()) {
      note("the command failed, so the dump may be incomplete.\n" + run.transcript());
    }
    return folder;
  }

  private List<Inspection> inspect(List<Path> places, Shell shell)
      throws IOException, InterruptedException {
    Patterns patterns = reading.patterns();
    Assembler assembler = reading.assembler(shell);
    Map<String, Map<Stage, Source>> kernels = new LinkedHashMap<>();
    for (Path place : places) {
      List<Path> files = Files.isDirectory(place) ? filesIn(place) : List.of(place);
      Failure.require(
          !files.isEmpty(), place + ": has no .mlir, .ttir, .ttgir, .llir or .ptx file");
      for (Path file : files) {
        Source raw = Input.read(file);
        Source text = Bytecode.isIn(raw) ? raw : Intake.readable(raw, note -> {});
        Stage stage = Stage.of(text);
        String name = (dump && paths.isEmpty() ? place.relativize(file) : file).toString();
        String kernel = name.replaceFirst("(?i)\\.(ttir|ttgir|llir|ptx)$", "");
        boolean taken = kernels.getOrDefault(kernel, Map.of()).containsKey(stage);
        kernels
            .computeIfAbsent(taken ? name : kernel, key -> new EnumMap<>(Stage.class))
            .put(stage, stage.isMlir() ? ir(raw) : text);
      }
    }
    List<Inspection> inspections = new ArrayList<>();
    for (Map.Entry<String, Map<Stage, Source>> kernel : kernels.entrySet()) {
      Inspection inspection =
          new Inspection(kernel.getKey(), kernel.getValue(), facts.load(), patterns);
      inspection.measure(assembler);
      inspections.add(inspection);
    }
    return inspections;
  }

  private Source ir(Source file) throws IOException, InterruptedException {
    Intake.Text text = new InputOptions().intake(null, null, facts.load(), this::note).accept(file);
    if (text.lackOfIr().isPresent()) {
      throw new ParseException(text.lackOfIr().orElseThrow());
    }
    return text.source();
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder, DEEPEST, FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(
              file ->
                  STAGE_FILE.matcher(String.valueOf(file.getFileName())).matches()
                      && Files.isRegularFile(file))
          .sorted()
          .toList();
    }
  }

  private void show(Inspection kernel) {
    console.out().println(json ? InspectionReport.json(kernel) : InspectionReport.text(kernel));
  }

  private void show(List<Inspection> first, List<Inspection> second) {
    Function<Inspection, String> name = kernel -> kernel.name().replaceFirst(".*/", "");
    List<Inspection> others = new ArrayList<>(second);
    for (Inspection kernel : first) {
      Optional<Inspection> other =
          others.stream()
              .filter(
                  each ->
                      (first.size() == 1 && second.size() == 1)
                          || name.apply(each).equals(name.apply(kernel)))
              .findFirst();
      other.ifPresent(others::remove);
      if (other.isEmpty()) {
        note(kernel.name() + ": has no counterpart");
      } else if (json) {
        show(kernel);
        show(other.orElseThrow());
      } else {
        Stream.of(kernel, other.orElseThrow())
            .forEach(
                each ->
                    each.warnings()
                        .forEach(
                            warning ->
                                note(
                                    each.name()
                                        + ": its stages do not belong together: "
                                        + warning)));
        console.out().println(InspectionReport.sideBySide(kernel, other.orElseThrow()));
      }
    }
    others.forEach(kernel -> note(kernel.name() + ": has no counterpart"));
  }

  private void note(String message) {
    console.err().println("reduce: " + message);
  }
}
