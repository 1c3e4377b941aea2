package dev.irreduce.reducer.internal.run;

import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.pipeline.DumpLog;
import dev.irreduce.reducer.internal.pipeline.OptCommand;
import dev.irreduce.reducer.internal.pipeline.Pipeline;
import dev.irreduce.reducer.internal.pipeline.Reproducer;
import dev.irreduce.reducer.internal.spec.LogReader;
import dev.irreduce.reducer.internal.spec.RunLinesKind;
import dev.irreduce.reducer.internal.spec.TestKind;
import dev.irreduce.reducer.internal.spec.TestSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Takes the input, and the passes to run on it, out of a dump log or a crash reproducer. */
final class LogSelection {
  private final Job job;
  private final Consumer<String> notes;

  /** The job's test, with any settings that the log records. */
  private TestKind kind;

  /** The tool's arguments that run the passes found; empty if none were. */
  private List<String> passes = List.of();

  private boolean fromLog;

  LogSelection(Job job) {
    this.job = job;
    kind = job.spec.test().kind();
    notes = job.notices::note;
  }

  /** The part of a file that is to be reduced. */
  Source pick(Source file) {
    DumpLog log = new DumpLog(file);
    Optional<DumpLog.Section> chosen = job.parts.loading().section().choose(log, file.name());
    if (chosen.isPresent()) {
      return take(log, chosen.orElseThrow(), job.parts.loading().section().passOf(log), file);
    }

    Optional<LogReader.Reading> reading =
        kind instanceof LogReader reader
            ? reader.read(log, note -> notes.accept(file.name() + ": " + note))
            : Optional.empty();
    if (reading.isPresent()) {
      fromLog = true;
      kind = reading.orElseThrow().test();
      return reading.orElseThrow().ir();
    }
    if (!log.sections().isEmpty()) {
      return fromFailure(log, file);
    }
    Optional<Reproducer> reproducer = kind.replaysLogs() ? log.reproducer() : Optional.empty();
    reproducer.ifPresent(
        found ->
            passes =
                Stream.concat(
                        found.flags().stream(), Stream.of("--pass-pipeline=" + found.pipeline()))
                    .toList());
    return reproducer.map(Reproducer::ir).orElse(file);
  }

  private Source fromFailure(DumpLog log, Source file) {
    Optional<DumpLog.Failure> failure = log.failure();
    if (failure.isEmpty()) {
      InputErrors.require(
          log.sections().size() == 1 || !kind.replaysLogs(),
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

  /** Gives IR that came out of a log the extension {@code .mlir}. */
  Input named(Input input) {
    String name = input.source().name().replaceFirst("(?i)\\.(log|txt|out|err)$", ".mlir");
    return fromLog ? new Input(input.source().named(name), input.file()) : input;
  }

  /**
   * The job's test. RUN lines become their command, and a pipeline that names no passes gets those
   * that {@link #pick} found.
   */
  TestSpec testFor(Input input) {
    if (kind instanceof RunLinesKind lines) {
      List<String> words = RunLinesKind.commandOf(input);
      kind = lines.reducesPasses() ? new PipelineKind(words) : new CommandKind(words);
    }
    return kind instanceof PipelineKind pipeline
        ? job.spec.test().with(pipeline.completed(job.spec.tuning().opt(), passes, input))
        : job.spec.test().with(kind);
  }
}
