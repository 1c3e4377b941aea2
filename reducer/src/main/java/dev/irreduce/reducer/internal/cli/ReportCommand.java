package dev.irreduce.reducer.internal.cli;

import dev.irreduce.reducer.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    usageHelpWidth = 100,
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
    Reports reports = Reports.of(folder);
    // Printing comes first, so that a folder that cannot be written still gives its report.
    console.out().print(reports.markdown());
    console.out().flush();
    List<Path> written;
    try {
      written = reports.write();
    } catch (IOException e) {
      throw new Failure(Failure.FAILED, "cannot write the reports: " + Failure.describe(e));
    }
    for (Path file : written) {
      console.err().println("reduce: wrote " + file.toString().replaceAll("\\p{Cc}", "?"));
    }
    return 0;
  }
}
