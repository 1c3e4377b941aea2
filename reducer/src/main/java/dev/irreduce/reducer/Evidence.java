package dev.irreduce.reducer;

import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.internal.evidence.Audit;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.History;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A run folder. Each method reads it afresh, so the run may still be going. */
public final class Evidence {
  private final Path folder;
  private final RunHeader header;

  private Evidence(Path folder) throws IOException {
    this.folder = folder;
    header = RunHeader.read(folder);
  }

  /**
   * Opens a folder that this or an earlier release wrote.
   *
   * @throws InputException if it is no run folder. Other methods throw this if a file is damaged
   */
  public static Evidence open(Path folder) throws IOException {
    return new Evidence(folder);
  }

  /** The folder, as it was named. */
  public Path folder() {
    return folder;
  }

  /** The command line of {@code reduce} that started the run; none if a program did. */
  public List<String> arguments() {
    return header.arguments();
  }

  /**
   * The folder that the run was started in, or where that has been moved or copied with the run.
   */
  public Path directory() {
    return header.directory();
  }

  /** The accepted steps, from the input to the best result. */
  public List<Step> steps() throws IOException {
    return List.copyOf(Run.read(folder).steps());
  }

  /** Every candidate of the search, in order, and then the variants that explain its result. */
  public List<Attempt> attempts() throws IOException {
    History history = Run.read(folder).history();
    return List.copyOf(
        Stream.concat(history.attempts().stream(), history.variants().stream()).toList());
  }

  /**
   * The IR of one of the {@link #steps}, with the bundled facts; empty if only its hash was kept,
   * to save space.
   */
  public Optional<Program> program(Step step) throws IOException {
    Run run = Run.read(folder);
    var stored = run.steps().get(step.number());
    return run.holds(stored)
        ? Optional.of(Program.read(header.input().name(), run.text(stored), Facts.bundled()))
        : Optional.empty();
  }

  /** How the run ended; empty if it is going on or was killed. */
  public Optional<Ending> ending() throws IOException {
    return Run.read(folder).conclusion().map(Conclusion::ending);
  }

  /** Checks the hash chain and each step's IR. {@link Reducer#verify} also runs the oracle. */
  public Verification verify() throws IOException {
    return Audit.ofChain(folder);
  }

  /** The report to paste into a bug, in Markdown. */
  public String report() throws IOException {
    return Reports.of(folder).markdown();
  }

  /** Writes the reports into the folder, and returns the files with the {@link #report} first. */
  public List<Path> writeReports() throws IOException {
    return Reports.of(folder).write();
  }
}
