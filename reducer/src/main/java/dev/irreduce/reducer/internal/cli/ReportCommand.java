package dev.irreduce.reducer.internal.cli;

import dev.irreduce.reducer.Evidence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The {@code reduce report} command. */
@Command(
    name = "report",
    description = "Write a run's reports, even while it is going, and print the one in Markdown.")
final class ReportCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(paramLabel = "RUN", description = "The run folder.")
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  Path folder;

  ReportCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    Evidence run = Evidence.open(folder);
    List<Path> written;
    try {
      written = run.writeReports();
    } catch (IOException e) {
      // A folder that cannot be written still gives its report.
      console.out().print(run.report());
      throw new IOException("cannot write the reports: " + ExitCodes.describe(e), e);
    }
    console.out().print(Files.readString(written.get(0)));
    console.out().flush();
    written.forEach(file -> console.note("wrote " + file.toString().replaceAll("\\p{Cc}", "?")));
    return 0;
  }
}
