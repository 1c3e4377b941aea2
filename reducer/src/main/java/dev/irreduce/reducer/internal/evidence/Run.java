package dev.irreduce.reducer.internal.evidence;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.io.JsonLines;
import dev.irreduce.reducer.internal.judge.Candidate;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.search.Start;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A run folder, as far as it had been written when it was read. The run may still be going.
 *
 * @param steps the accepted steps from the input on; none while the oracle is being calibrated
 */
public record Run(Path folder, RunHeader header, List<Step> steps, History history) {
  static final String HEADER = "run.json";
  static final String STEPS = "steps.jsonl";
  static final String ATTEMPTS = "attempts.jsonl";
  static final String CALIBRATION = "calibration.jsonl";
  static final String LEARNT = "learnt.facts";

  /** A copy of the script, if it is small. */
  public static final String ORACLE = "oracle";

  public static Run read(Path folder) throws IOException {
    RunHeader header = RunHeader.read(folder);
    List<Step> steps = new ArrayList<>();
    JsonLines.forEach(
        folder.resolve(STEPS),
        line ->
            steps.add(
                Json.bind(
                    header.relocation().map(move -> move.applyTo(line)).orElse(line), Step.class)));
    return new Run(folder, header, List.copyOf(steps), History.read(folder.resolve(ATTEMPTS)));
  }

  static String fileOf(int step, RunHeader header) {
    return String.format(Locale.ROOT, "steps/%04d%s", step, header.extension());
  }

  /** The run with only its first steps, as it may have gone on since they were checked. */
  public Run upTo(int count) {
    return new Run(folder, header, steps.subList(0, count), history);
  }

  /** Where the result goes, unless the user names another place. */
  public Path output() {
    return folder.resolve(header.output());
  }

  /** The text that is being reduced. */
  public byte[] input() throws IOException {
    return Files.readAllBytes(folder.resolve(fileOf(0, header)));
  }

  /** The last step. There must be one. */
  public Step best() {
    return steps.get(steps.size() - 1);
  }

  /**
   * The test of the best step, which has fewer passes than the header's if those are reduced too.
   */
  public RunHeader.Test test() {
    RunHeader.Test first = header.test();
    return steps.isEmpty() || best().words().isEmpty()
        ? first
        : new RunHeader.Test(
            best().command(),
            best().words(),
            first.reference(),
            first.program(),
            first.hash(),
            first.scripts(),
            first.controls());
  }

  /** Whether a step's IR is there. A large step's is deleted when disk space runs short. */
  public boolean holds(Step step) {
    return Files.isRegularFile(folder.resolve(step.file()));
  }

  public byte[] text(Step step) throws IOException {
    return Files.readAllBytes(folder.resolve(step.file()));
  }

  /** A step as the oracle was given it. */
  Submission submission(Step step) throws IOException {
    return new Submission(
        text(step),
        step.chainTag(),
        step.expectation().isEmpty()
            ? Submission.NO_EXPECTATION
            : Files.readString(folder.resolve(step.expectationFile())),
        step.described(),
        step.words());
  }

  /** Where the latest search began, so that {@link History#journal} can be retraced from there. */
  public Start start(Program input, Outcome baseline) throws IOException {
    Step step = steps.get(history.segmentStep());
    return step.number() == 0 ? Start.at(input, baseline) : startAt(step, input);
  }

  /** A step, read back from the folder as a place to go on from. */
  public Start startAt(Step step, Program input) throws IOException {
    Submission told = submission(step);
    Program program = Program.read(Source.of(input.source().name(), told.bytes()), input.facts());
    Proposal proposal = new Proposal(program, step.pass(), step.edits(), step.tag());
    return new Start(
        input,
        Candidate.of(proposal, told.tag(), told.expectation(), told.isDescribed(), told.command()),
        step.outcome());
  }

  /**
   * The runs of the input and of the probes that the oracle was calibrated by, with their output.
   */
  public List<Recording.Take> calibration() throws IOException {
    return calibration(Optional.empty());
  }

  /** The runs of the controls' commands on the input. */
  public List<Recording.Take> controlRuns() throws IOException {
    return calibration(CalibrationLine.OF_CONTROL);
  }

  List<Recording.Take> calibration(Optional<String> role) throws IOException {
    List<CalibrationLine> lines = new ArrayList<>();
    JsonLines.forEach(
        folder.resolve(CALIBRATION), line -> lines.add(Json.bind(line, CalibrationLine.class)));
    return lines.stream()
        .filter(line -> line.role().equals(role))
        .map(CalibrationLine::take)
        .toList();
  }

  /** How the run ended, unless it is going on or was killed. */
  public Optional<Conclusion> conclusion() throws IOException {
    Path file = folder.resolve(Conclusion.FILE);
    return Files.exists(file) ? Optional.of(Json.read(file, Conclusion.class)) : Optional.empty();
  }

  /** The other failures that the run came across. */
  public List<SideFindings.Finding> findings() throws IOException {
    return SideFindings.read(folder, header);
  }
}
