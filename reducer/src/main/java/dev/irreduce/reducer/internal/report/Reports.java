package dev.irreduce.reducer.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.document.DisplayLimits;
import dev.irreduce.reducer.internal.document.Document;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.ReproducerFiles;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.io.DurableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Makes the reports, reproduce.sh and the lit test from a run folder. See docs/reports.md. */
public final class Reports {
  /** A GitHub issue holds 65,536 characters, and this leaves some for the author's own words. */
  private static final int LONGEST_MARKDOWN = 60_000;

  private static final int HALVINGS = 4;

  /** A larger file is not parsed, as that could take memory that a running reduction needs. */
  private static final int LARGEST_PARSED = 256 << 20;

  private final Path folder;
  private final String markdown;
  private final Map<String, byte[]> files = new LinkedHashMap<>();

  private Reports(Path folder, Function<DisplayLimits, Document> layout) {
    this.folder = folder;
    DisplayLimits limits = DisplayLimits.MARKDOWN;
    String text = layout.apply(limits).markdown();
    for (int round = 0; round < HALVINGS && text.length() > LONGEST_MARKDOWN; round++) {
      limits = limits.halved();
      text = layout.apply(limits).markdown();
    }
    markdown = Summary.withoutScratchFolders(text);
    files.put("report.md", markdown.getBytes(UTF_8));
    files.put(
        "report.html",
        Summary.withoutScratchFolders(layout.apply(DisplayLimits.HTML).html()).getBytes(UTF_8));
  }

  /** Reports on a run folder, whose run may still be going. */
  public static Reports of(Path folder) throws IOException {
    Run run = Run.read(folder);
    if (run.steps().isEmpty()) {
      RunHeader header = run.header();
      return new Reports(folder, limits -> RunReport.beforeFirstStep(header, limits));
    }
    Optional<Conclusion> conclusion = run.conclusion();
    if (conclusion.isPresent()) {
      // The run may have taken its last steps between the two readings.
      run = Run.read(folder);
    }
    FactTable facts = run.header().facts();
    Optional<Program> result = ReportData.parse(run, run.best().file(), LARGEST_PARSED, facts);
    Optional<Program> input =
        run.steps().size() == 1
            ? result
            : ReportData.parse(run, run.steps().get(0).file(), LARGEST_PARSED, facts);
    return of(new ReportData(run, conclusion, input, result, facts));
  }

  /** Reports on a run whose first and last steps are already parsed. */
  public static Reports of(Run run, Program input, Program result) throws IOException {
    return of(
        new ReportData(
            run, run.conclusion(), Optional.of(input), Optional.of(result), input.facts()));
  }

  private static Reports of(ReportData data) throws IOException {
    Optional<byte[]> test = LitTest.of(data);
    Reports reports =
        new Reports(data.run.folder(), limits -> RunReport.of(data, limits, test.isPresent()));
    if (data.run.header().canBeRerun()) {
      reports.files.put(ReproducerFiles.SCRIPT, ReproduceScript.of(data).getBytes(UTF_8));
    }
    if (test.isPresent()) {
      reports.files.put(ReproducerFiles.LIT_TEST, test.get());
    }
    return reports;
  }

  public String markdown() {
    return markdown;
  }

  /** Writes the files into the run folder, and returns their paths, report.md first. */
  public List<Path> write() throws IOException {
    List<Path> written = new ArrayList<>();
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Path path = folder.resolve(file.getKey());
      DurableFiles.replaceUnsynced(path, file.getValue());
      if (file.getKey().equals(ReproducerFiles.SCRIPT)) {
        // If the file system has no such permission, the script still runs through sh.
        path.toFile().setExecutable(true, false);
      }
      written.add(path);
    }
    ReproducerFiles.record(folder, files);
    return written;
  }
}
