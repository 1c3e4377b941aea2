package dev.irreduce.reducer.internal.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.internal.oracle.Printed;
import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.io.JsonLines;
import dev.irreduce.reducer.internal.io.ResultFile;
import dev.irreduce.reducer.internal.io.WriteLock;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.CacheKey;
import dev.irreduce.reducer.internal.judge.Candidate;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.stage.Explanation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/**
 * Writes a run's evidence as docs/evidence.md describes it, and holds the folder's lock. Whenever
 * the process dies, the folder can be opened again.
 */
public final class RunFolder implements Journal.Listener, AutoCloseable {

  private static final int EDITS_LISTED = 100;

  /** A quicker rejection is cheaper to repeat after a loss of power than to sync each time. */
  private static final Duration WORTH_A_SYNC = Duration.ofSeconds(1);

  /** Larger than this, an oracle is a compiler and not a script, and only its hash is kept. */
  private static final int SCRIPT_LIMIT = 1 << 20;

  private final Path folder;
  private final RunHeader header;
  private final WriteLock lock;
  private final @Nullable ResultFile output;
  private final DiskBudget budget;
  private final SideFindings findings;

  /** The hash of the line before, or for the first line, of {@code run.json}. */
  private String previousLine;

  private @Nullable Step last;

  /**
   * What the last step printed, if an earlier ending recorded that. Retracing makes no call to see
   * it.
   */
  private Optional<Printed> printed = Optional.empty();

  private RunFolder(Path folder, WriteLock lock, @Nullable ResultFile output, long diskLimit)
      throws IOException {
    this.folder = folder;
    this.lock = lock;
    this.output = output;
    for (String file : List.of(Run.STEPS, Run.ATTEMPTS, Run.CALIBRATION)) {
      JsonLines.mend(folder.resolve(file));
    }
    Optional<Chain.Fault> fault = Chain.check(folder).fault();
    if (fault.isPresent()) {
      throw new InputException(
          folder
              + ": "
              + fault.orElseThrow()
              + ". Restore the folder, or start a new run from "
              + (output == null ? "its result" : output.path()));
    }
    Run run = Run.read(folder);
    header = run.header();
    List<String> lines = JsonLines.read(folder.resolve(Run.STEPS));
    previousLine =
        lines.isEmpty()
            ? Hashes.of(folder.resolve(Run.HEADER))
            : Hashes.of(lines.get(lines.size() - 1));
    long used = run.findings().stream().mapToLong(SideFindings.Finding::bytes).sum();
    for (Step step : run.steps()) {
      used += step.number() == 0 || step.isTransient() ? 0 : step.bytes();
      follow(step);
    }
    budget = new DiskBudget(diskLimit - used);
    printed = run.conclusion().flatMap(Conclusion::printed);
    findings = new SideFindings(folder, header, budget);
    if (last != null && output != null) {
      output.update(run.text(last));
    }
  }

  /**
   * Gets the JSON of a run folder ready on another thread. That takes over a tenth of a second,
   * which can pass while the input is read and the test is calibrated.
   */
  public static void prepareInBackground() {
    Thread thread =
        new Thread(
            () ->
                Json.prepare(
                    RunHeader.class,
                    CalibrationLine.class,
                    Step.class,
                    Attempt.class,
                    Conclusion.class),
            "json");
    thread.setDaemon(true);
    thread.start();
  }

  /** Starts a run in a folder that {@link UnbegunFolder#isFree}. */
  public static RunFolder create(Path folder, RunHeader header, byte[] input, long diskLimit)
      throws IOException {
    return lockAndOpen(
        folder,
        folder.resolve(header.output()),
        diskLimit,
        () -> {
          if (!UnbegunFolder.isFree(folder)) {
            throw new InputException(folder + ": another run has just taken this folder");
          }
          UnbegunFolder.clear(folder);
          Files.createDirectories(folder.resolve("steps"));
          DurableFiles.replace(folder.resolve(Run.fileOf(0, header)), input);
          Path program = header.test().program();
          if (!header.test().hash().isEmpty() && Files.size(program) <= SCRIPT_LIMIT) {
            DurableFiles.replace(folder.resolve(Run.ORACLE), Files.readAllBytes(program));
          }
          DurableFiles.replace(folder.resolve(Run.HEADER), header.json(folder));
        });
  }

  /** Opens a run to go on with it, and writes its best result to the output, if there is one. */
  public static RunFolder open(Path folder, @Nullable Path output, long diskLimit)
      throws IOException {
    return lockAndOpen(folder, output, diskLimit, () -> {});
  }

  /** The output is claimed first, so that a run which is refused it leaves no folder behind. */
  private static RunFolder lockAndOpen(
      Path folder, @Nullable Path output, long diskLimit, IORunnable onceLocked)
      throws IOException {
    ResultFile result =
        output == null
            ? null
            : folder.equals(output.getParent())
                ? ResultFile.inLockedFolder(output)
                : ResultFile.claim(output);
    WriteLock lock = null;
    try {
      lock =
          WriteLock.ofFolder(Files.isDirectory(folder) ? folder : Files.createDirectories(folder));
      onceLocked.run();
      return new RunFolder(folder, lock, result, diskLimit);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(lock, result);
      throw e;
    }
  }

  /** Removes the folder if the failure never showed, as there is then nothing to go on with. */
  public void discardIfUnbegun() throws IOException {
    if (last == null && UnbegunFolder.isFree(folder)) {
      UnbegunFolder.clear(folder);
      for (Path empty :
          List.of(folder.resolve("steps"), folder.resolve(WriteLock.IN_FOLDER), folder)) {
        Files.deleteIfExists(empty);
      }
    }
  }

  public Run read() throws IOException {
    return Run.read(folder);
  }

  /** Plays back the calibration so far, and saves the rest of it. */
  public Recording calibration() throws IOException {
    return recording(read().calibration(), Optional.empty());
  }

  /** The same for the controls' runs on the input. */
  public Recording controlRuns() throws IOException {
    return recording(read().controlRuns(), CalibrationLine.OF_CONTROL);
  }

  /** The same for what the search asks its opt tool. */
  public Recording optRuns() throws IOException {
    return recording(read().calibration(CalibrationLine.OF_OPT), CalibrationLine.OF_OPT);
  }

  /** The guesses about the input that the run began with. If it has none yet, it gets these. */
  public Source learnt(Source guesses) throws IOException {
    Path file = folder.resolve(Run.LEARNT);
    if (Files.exists(file)) {
      return Source.read(file);
    }
    if (!guesses.raw().isEmpty()) {
      DurableFiles.replace(file, guesses.bytes());
    }
    return guesses;
  }

  private Recording recording(List<Recording.Take> earlier, Optional<String> role) {
    return header.recording(
        earlier,
        take ->
            JsonLines.append(
                folder.resolve(Run.CALIBRATION), Json.line(CalibrationLine.of(take, role))));
  }

  /** Makes the input step 0, unless it is that already, and marks the run as going on. */
  public void begin(Program input, Outcome baseline) throws IOException {
    if (last == null) {
      addStep(0, Candidate.input(input), baseline);
    }
    for (String name :
        List.of(Conclusion.FILE, Conclusion.passingFile(header), Conclusion.failingFile(header))) {
      Files.deleteIfExists(folder.resolve(name));
    }
  }

  /** Notes that a new search sets out from the best step. */
  public void startSegment(String version) {
    append(
        "segment",
        Json.tree(new History.Segment(requireNonNull(last).number(), Optional.of(version))));
  }

  @Override
  public void attempted(Attempt attempt, Proposal proposal) {
    JsonLines.append(
        folder.resolve(Run.ATTEMPTS),
        Json.line(attempt),
        attempt.kept() || attempt.outcome().time().compareTo(WORTH_A_SYNC) > 0);
    findings.attempted(attempt, proposal);
  }

  @Override
  public void retraced(Attempt attempt, Proposal proposal) {
    findings.retraced(attempt, proposal);
  }

  @Override
  public void kept(Attempt attempt, Candidate candidate) {
    try {
      if (attempt.call() > requireNonNull(last).call()) {
        addStep(attempt.call(), candidate, attempt.outcome());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void foresaw(CacheKey key, Outcome outcome) {
    append("ahead", Json.tree(key).setAll(Json.tree(outcome)));
  }

  @Override
  public void voided(int firstCall) {
    append("void", Json.tree(new History.Voided(firstCall)));
  }

  private void append(String event, ObjectNode fields) {
    JsonLines.append(
        folder.resolve(Run.ATTEMPTS), Json.object().put("event", event).setAll(fields));
  }

  /** Writes how the run ended, and the result beside its nearest passing variant. */
  public void conclude(Conclusion conclusion, Search.Result result) throws IOException {
    Optional<Explanation.Passing> passing = result.explanation().passing();
    if (passing.isPresent()) {
      DurableFiles.replace(
          folder.resolve(Conclusion.failingFile(header)), result.program().source().bytes());
      DurableFiles.replace(
          folder.resolve(Conclusion.passingFile(header)),
          passing.orElseThrow().program().source().bytes());
    }
    conclude(conclusion);
  }

  public void conclude(Conclusion conclusion) throws IOException {
    DurableFiles.replace(
        folder.resolve(Conclusion.FILE), Json.pretty(conclusion.orPrinted(printed)));
  }

  /** The IR goes first, so that a line never names a file that is not there. */
  private void addStep(int call, Candidate candidate, Outcome outcome) throws IOException {
    Proposal proposal = candidate.proposal();
    byte[] bytes = proposal.program().source().bytes();
    boolean expects = !candidate.expectation().equals(Submission.NO_EXPECTATION);
    int number = last == null ? 0 : last.number() + 1;
    Step step =
        new Step(
            number,
            previousLine,
            last == null ? "" : last.result(),
            Hashes.of(bytes),
            Run.fileOf(number, header),
            number > 0 && !budget.take((long) bytes.length + candidate.expectation().length()),
            call,
            candidate.command().isEmpty()
                ? header.test().command()
                : ShellWords.join(candidate.command()),
            proposal.pass(),
            proposal.hypothesis(),
            candidate.command(),
            proposal.edits().stream().distinct().limit(EDITS_LISTED).toList(),
            proposal.edits().size(),
            proposal.tag(),
            candidate.chainTag(),
            expects ? Hashes.of(candidate.expectation()) : "",
            candidate.described(),
            proposal.program().ops().size(),
            bytes.length,
            outcome,
            Instant.now());
    if (number > 0) {
      DurableFiles.replace(folder.resolve(step.file()), bytes);
    }
    if (expects) {
      DurableFiles.replace(
          folder.resolve(step.expectationFile()), candidate.expectation().getBytes(UTF_8));
    }
    String line = step.line();
    JsonLines.append(folder.resolve(Run.STEPS), line);
    previousLine = Hashes.of(line);
    printed = Optional.empty();
    follow(step);
    requireNonNull(output).update(bytes);
  }

  private void follow(Step step) throws IOException {
    if (last != null && last.isTransient()) {
      Files.deleteIfExists(folder.resolve(last.file()));
      Files.deleteIfExists(folder.resolve(last.expectationFile()));
    }
    last = step;
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      if (output != null) {
        output.close();
      }
    }
  }
}
