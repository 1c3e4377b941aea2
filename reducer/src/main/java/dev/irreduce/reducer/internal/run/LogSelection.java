package dev.irreduce.reducer.internal.run;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.pipeline.DumpLog;
import dev.irreduce.reducer.internal.pipeline.OptCommand;
import dev.irreduce.reducer.internal.pipeline.Pipeline;
import dev.irreduce.reducer.internal.pipeline.Reproducer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Takes the input, and the passes to run on it, out of a dump log or a crash reproducer. */
final class LogSelection {
  private final Settings settings;
  private final Consumer<String> notes;

  /** The tool's arguments that run the passes found; empty if none were. */
  private List<String> passes = List.of();

  private boolean fromLog;

  LogSelection(Settings settings, Consumer<String> notes) {
    this.settings = settings;
    this.notes = notes;
  }

  /** The part of a file that is to be reduced. */
  Source pick(Source file) {
    DumpLog log = new DumpLog(file);
    Optional<DumpLog.Section> chosen = settings.loading.section().choose(log, file.name());
    if (chosen.isPresent()) {
      return take(log, chosen.orElseThrow(), settings.loading.section().passOf(log), file);
    }
    boolean compiles = settings.tests(TestSettings.Kind.TRITON_COMPILE);
    if (!log.sections().isEmpty()) {
      return fromFailure(log, file, compiles);
    }
    Optional<Reproducer> reproducer =
        settings.tests(TestSettings.Kind.PIPELINE) || compiles
            ? log.reproducer().or(() -> Reproducer.in(file))
            : Optional.empty();
    reproducer.ifPresent(
        found ->
            passes =
                Stream.concat(
                        found.flags().stream(), Stream.of("--pass-pipeline=" + found.pipeline()))
                    .toList());
    return reproducer.map(Reproducer::ir).orElse(file);
  }

  private Source fromFailure(DumpLog log, Source file, boolean compiles) {
    Optional<Reproducer> stage = compiles ? log.reproducer() : Optional.empty();
    if (stage.isPresent()) {
      // Triton's compiler can start only between stages.
      notes.accept(file.name() + ": reducing the input of the stage that failed");
      fromLog = true;
      return stage.orElseThrow().ir();
    }
    Optional<DumpLog.Failure> failure = log.failure();
    Optional<DumpLog.Section> ttir =
        compiles && failure.isEmpty() ? lastTtir(log) : Optional.empty();
    if (ttir.isPresent()) {
      notes.accept(
          file.name()
              + ": no pass failed, so this starts from the TTIR, which records no options; give any"
              + " that are not Triton's defaults, as in --triton-option num_warps=8");
      return take(log, ttir.orElseThrow(), "", file);
    }
    if (failure.isEmpty()) {
      InputErrors.require(
          log.sections().size() == 1 || !(settings.tests(TestSettings.Kind.PIPELINE) || compiles),
          file.name()
              + (log.trouble().isPresent()
                  ? ": the input of the pass that failed is not in this log; make one with"
                      + " --mlir-print-ir-before-all --mlir-print-ir-module-scope"
                      + " --mlir-disable-threading"
                  : ": no pass failed in this log; list its sections with 'reduce dump', and pick"
                      + " one with --before or --after"));
      return file;
    }
    return take(log, failure.orElseThrow().input(), failure.orElseThrow().flag(), file);
  }

  private static Optional<DumpLog.Section> lastTtir(DumpLog log) {
    return log.sections().stream()
        .filter(
            section -> {
              String text = log.ir(section).raw();
              return log.showsAModule(section)
                  && Triton.isTritonIr(text)
                  && !Triton.isGpuIr("", text);
            })
        .reduce((first, last) -> last);
  }

  private Source take(DumpLog log, DumpLog.Section section, String flag, Source file) {
    notes.accept(
        file.name()
            + ": reducing section "
            + section.number()
            + " (line "
            + section.line()
            + ")"
            + (flag.isEmpty() ? "" : ", the input of " + flag));
    fromLog = true;
    if (!flag.isEmpty()) {
      // Headers seldom have a pass's options, but a reproducer after them does.
      Pipeline.Entry named = Pipeline.parse(file.name(), flag).entries().get(0);
      Pipeline.Entry pass =
          log.reproducer().stream()
              .flatMap(reproducer -> reproducer.pipeline().entries().stream())
              .filter(entry -> named.options().isEmpty() && entry.name().equals(named.name()))
              .findFirst()
              .orElse(named);
      passes = new OptCommand(List.of(), new Pipeline(List.of(pass)), List.of(), true).words();
    }
    return log.ir(section);
  }

  /** Names what came out of a log as the IR that it is. */
  Input named(Input input) {
    String name = input.source().name().replaceFirst("(?i)\\.(log|txt|out|err)$", ".mlir");
    return fromLog ? new Input(input.source().named(name), input.file()) : input;
  }

  /** The command of a pipeline reduction: the user's, with the file's passes if it has none. */
  List<String> command(List<String> given, Input input) {
    String name = input.file().map(Path::toString).orElse(input.source().name());
    String tool = settings.opt;
    if (given.isEmpty() && (tool == null || tool.equals(OptTool.TRITON))) {
      throw new InputException(
          passes.isEmpty()
              ? "no test given: add --oracle SCRIPT, or -- COMMAND. See 'reduce --help'."
              : name + ": " + withoutATool(input));
    }
    List<String> words =
        (given.isEmpty() ? List.of(requireNonNull(tool)) : given)
            .stream().filter(word -> !word.matches("--?run-reproducer")).toList();
    InputErrors.require(!words.isEmpty(), "no command after --");
    InputErrors.require(
        !words.get(0).matches("(.*/)?\\w*sh") || !words.contains("-c"),
        "reduce pipeline must see the passes as the tool's own arguments, not inside a shell"
            + " command");
    if (OptCommand.parse(words, "").pipeline().size() > 0) {
      return words;
    }
    InputErrors.require(
        !passes.isEmpty(),
        name
            + ": names no passes to run, and neither does the command; add them, as in: -- "
            + words.get(0)
            + " --cse --sroa");
    return Stream.concat(words.stream(), passes.stream()).toList();
  }

  private static String withoutATool(Input input) {
    return Triton.isTritonIr(input.source().raw())
        ? "replaying Triton's passes needs a triton-opt built from your Triton: --opt"
            + " PATH/triton-opt. Without one, let Triton's own compiler be the test: reduce FILE"
            + " --triton-compile "
            + Triton.targetOf(input.source().raw()).orElse("sm90")
        : "replaying its passes needs the tool that has them: --opt TOOL";
  }
}
