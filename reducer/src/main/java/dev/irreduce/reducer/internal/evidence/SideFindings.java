package dev.irreduce.reducer.internal.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.reducer.internal.search.Attempt;
import dev.irreduce.reducer.internal.search.Journal;
import dev.irreduce.reducer.internal.search.Proposal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Saves the smallest example of each other failure that a run comes across. */
public final class SideFindings implements Journal.Listener {
  private static final int MOST = 20;

  private final Path folder;
  private final String extension;
  private final Map<String, Finding> findings = new LinkedHashMap<>();

  /** Another failure, and the file that shows it. */
  public record Finding(String signature, Path file, int bytes) {}

  public SideFindings(RunFolder run) {
    folder = run.path().resolve("findings");
    extension = run.extension();
  }

  public List<Finding> all() {
    return List.copyOf(findings.values());
  }

  @Override
  public void attempted(Attempt attempt, Proposal proposal) {
    String signature = attempt.outcome().signature();
    Finding old = findings.get(signature);
    if (attempt.outcome().verdict() != Verdict.CHANGES
        || (old == null ? findings.size() >= MOST : old.bytes() <= attempt.bytes())) {
      return;
    }
    Path file = old != null ? old.file() : folder.resolve((findings.size() + 1) + extension);
    try {
      Files.createDirectories(folder);
      DurableFiles.replace(file, proposal.program().source().bytes());
      DurableFiles.replace(
          file.resolveSibling(file.getFileName() + ".signature"),
          (signature + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    findings.put(signature, new Finding(signature, file, attempt.bytes()));
  }
}
