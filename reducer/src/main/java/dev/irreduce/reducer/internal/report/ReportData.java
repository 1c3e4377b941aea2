package dev.irreduce.reducer.internal.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.triton.GpuTargets;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.diff.Comparison;
import dev.irreduce.reducer.internal.document.DisplayLimits;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.Conditions;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.SideFindings;
import dev.irreduce.reducer.internal.evidence.Step;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.spec.StoredSpec;
import dev.irreduce.reducer.internal.values.MainRunner;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What both reports need from a run folder, read once. Files that are too large are skipped. */
final class ReportData {
  /** A larger result is named and not shown. */
  private static final int LARGEST_RESULT = 16 << 20;

  /** A larger result or variant gets no diff. */
  private static final int LARGEST_DIFFED = 100 << 10;

  /**
   * A step gets a diff if it is this small, or at most twice the result. The diffs of larger ones
   * are too long to read, and slow to make.
   */
  private static final int SMALL_STEP = 8 << 10;

  /** No more diffs are made once this many bytes of steps have been read. */
  private static final int ALL_DIFFED = 400 << 10;

  /** A target is an attribute of the module, so only this many bytes are searched for one. */
  private static final int MODULE_HEADER = 1 << 20;

  private final FactTable facts;
  final Run run;
  final Optional<Conclusion> conclusion;
  final Optional<Concepts> concepts;
  final List<SideFindings.Finding> findings;
  final InputRuns inputRuns;
  final Optional<Conditions> conditions;

  /** The IR of the variants that still fail, by what was changed. */
  final Map<String, byte[]> failingVariants = new LinkedHashMap<>();

  /** The best step's IR, unless it is huge or gone. */
  final Optional<byte[]> result;

  /** What the best step must print, if the interpreter is the reference and its text is short. */
  final Optional<String> expectedOutput;

  final Set<String> gpuTargets = new LinkedHashSet<>();

  /** The diff from the result to the nearest variant of it that does not fail. */
  final Optional<String> passingDiff;

  /** Each step's diff from the step before, by step number. Some steps have none. */
  final Map<Integer, String> diffs = new HashMap<>();

  ReportData(
      Run run,
      Optional<Conclusion> conclusion,
      Optional<Program> input,
      Optional<Program> reduced,
      FactTable facts)
      throws IOException {
    this.facts = facts;
    this.run = run;
    this.conclusion = conclusion;
    concepts =
        input
            .filter(Program::isStructured)
            .flatMap(
                before ->
                    reduced
                        .filter(Program::isStructured)
                        .map(after -> Concepts.between(before, after)));
    expectedOutput =
        reduced
            .filter(any -> run.header().spec().filter(StoredSpec::interprets).isPresent())
            .flatMap(MainRunner::outputOf)
            .filter(text -> text.length() <= LARGEST_DIFFED && text.indexOf('\0') < 0);
    findings = run.findings();
    inputRuns = InputRuns.of(run);
    conditions = Conditions.of(run);
    for (Conditions.Tried each :
        conditions.map(all -> all.with(Verdict.SURVIVES)).orElse(List.of())) {
      read(run.folder().resolve(each.file()), LARGEST_RESULT)
          .filter(bytes -> Hashes.of(bytes).equals(each.sha256()))
          .ifPresent(bytes -> failingVariants.put(each.change(), bytes));
    }
    result = read(run.folder().resolve(run.best().file()), LARGEST_RESULT);
    gpuTargets.addAll(GpuTargets.inWords(run.header().testWords()));
    for (Step step : List.of(run.best(), run.steps().get(0))) {
      gpuTargets.addAll(GpuTargets.inIr(start(run.folder().resolve(step.file()), MODULE_HEADER)));
    }
    passingDiff =
        diff(
            program(Conclusion.failingFile(run.header())),
            program(Conclusion.passingFile(run.header())));
    diffSteps();
  }

  /** Works back from the last step, as the late steps are small and the most useful. */
  private void diffSteps() throws IOException {
    int largest = (int) Math.min(LARGEST_DIFFED, Math.max(SMALL_STEP, 2L * run.best().bytes()));
    long read = 0;
    long written = 0;
    Optional<Program> after = program(run.best().file());
    for (int index = run.steps().size() - 1;
        index > 0 && read < ALL_DIFFED && written < DisplayLimits.HTML.chars();
        index--) {
      Optional<Program> before = parse(run, run.steps().get(index - 1).file(), largest, facts);
      Optional<String> diff = diff(before, after);
      if (diff.isPresent()) {
        diffs.put(run.steps().get(index).number(), diff.get());
      }
      read += before.map(program -> program.source().raw().length()).orElse(0);
      written += diff.orElse("").length();
      after = before;
    }
  }

  /** Text that does not parse has no dataflow, so it is shown whole. */
  private static Optional<String> diff(Optional<Program> before, Optional<Program> after) {
    if (before.isEmpty() || after.isEmpty()) {
      return Optional.empty();
    }
    Stream<String> lines =
        before.get().faults().isEmpty() && after.get().faults().isEmpty()
            ? Comparison.of(before.get(), after.get()).lines().stream()
            : after.get().source().text().lines().map(" "::concat);
    return Optional.of(
        Text.head(
            lines.map(line -> line + "\n").collect(joining()),
            DisplayLimits.HTML.lines() - 1,
            DisplayLimits.HTML.chars()));
  }

  private Optional<Program> program(String file) throws IOException {
    return parse(run, file, LARGEST_DIFFED, facts);
  }

  static Optional<Program> parse(Run run, String file, int mostBytes, FactTable facts)
      throws IOException {
    return read(run.folder().resolve(file), mostBytes)
        .map(bytes -> Program.read(Source.of(file, bytes), facts));
  }

  /** The first bytes of a file, one character for each. Empty if the file is gone. */
  static String start(Path file, int bytes) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(bytes), ISO_8859_1);
    } catch (NoSuchFileException gone) {
      return "";
    }
  }

  /** Empty if the file is too large or is gone. A running reduction may delete old steps. */
  private static Optional<byte[]> read(Path file, int mostBytes) throws IOException {
    try {
      return Files.size(file) > mostBytes
          ? Optional.empty()
          : Optional.of(Files.readAllBytes(file));
    } catch (NoSuchFileException gone) {
      return Optional.empty();
    }
  }
}
