package dev.irreduce.reducer.internal.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Control;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.judge.Proposal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Saves the smallest example of each other failure that a run comes across. */
public final class SideFindings implements Journal.Listener {
  private static final int MOST = 20;

  private final Path folder;
  private final RunHeader header;
  private final DiskBudget budget;
  private final Map<String, Finding> findings = new LinkedHashMap<>();

  /** Another failure, and the file that shows it. */
  public record Finding(String signature, Path file, long bytes) {}

  SideFindings(Path folder, RunHeader header, DiskBudget budget) throws IOException {
    this.folder = folder;
    this.header = header;
    this.budget = budget;
    read(folder, header).forEach(finding -> findings.put(finding.signature(), finding));
  }

  static List<Finding> read(Path folder, RunHeader header) throws IOException {
    List<Finding> found = new ArrayList<>();
    for (Path file = fileOf(1, folder, header);
        Files.exists(file) && Files.exists(signatureOf(file));
        file = fileOf(found.size() + 1, folder, header)) {
      String signature = new String(Files.readAllBytes(signatureOf(file)), UTF_8);
      found.add(new Finding(signature.replaceFirst("\n\\z", ""), file, Files.size(file)));
    }
    return found;
  }

  private static Path fileOf(int number, Path folder, RunHeader header) {
    return folder.resolve("findings").resolve(number + header.extension());
  }

  private static Path signatureOf(Path file) {
    return file.resolveSibling(file.getFileName() + ".signature");
  }

  /** A run may have been killed between an attempt and its finding. */
  @Override
  public void retraced(Attempt attempt, Proposal proposal) {
    attempted(attempt, proposal);
  }

  @Override
  public void attempted(Attempt attempt, Proposal proposal) {
    String signature = attempt.outcome().signature();
    Finding old = findings.get(signature);
    if (attempt.outcome().verdict() != Verdict.CHANGES
        || signature.startsWith(Control.FAILS)
        || (old == null
            ? findings.size() >= MOST || !budget.take(attempt.bytes())
            : old.bytes() <= attempt.bytes())) {
      return;
    }
    Path file = old != null ? old.file() : fileOf(findings.size() + 1, folder, header);
    try {
      Files.createDirectories(folder.resolve("findings"));
      DurableFiles.replace(file, proposal.program().source().bytes());
      DurableFiles.replace(signatureOf(file), (signature + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    findings.put(signature, new Finding(signature, file, attempt.bytes()));
  }
}
