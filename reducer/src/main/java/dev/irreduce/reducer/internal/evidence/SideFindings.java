package dev.irreduce.reducer.internal.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.process.ShellWords;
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

  /** The test's words, once a step has changed them. */
  private List<String> command = List.of();

  /**
   * Another failure, and the file that shows it.
   *
   * @param command the test with the passes that it had then, or empty if those were the first ones
   */
  public record Finding(String signature, Path file, long bytes, String command) {}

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
      String command = Files.exists(commandOf(file)) ? Files.readString(commandOf(file)) : "";
      found.add(
          new Finding(
              signature.replaceFirst("\n\\z", ""), file, Files.size(file), command.strip()));
    }
    return found;
  }

  private static Path fileOf(int number, Path folder, RunHeader header) {
    return folder.resolve("findings").resolve(number + header.extension());
  }

  private static Path signatureOf(Path file) {
    return file.resolveSibling(file.getFileName() + ".signature");
  }

  private static Path commandOf(Path file) {
    return file.resolveSibling(file.getFileName() + ".command");
  }

  /** A run may have been killed between an attempt and its finding. */
  @Override
  public void retraced(Attempt attempt, Proposal proposal) {
    attempted(attempt, proposal);
  }

  @Override
  public void attempted(Attempt attempt, Proposal proposal) {
    List<String> words = proposal.command().isEmpty() ? command : proposal.command();
    command = attempt.kept() ? words : command;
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
      if (words.isEmpty()) {
        Files.deleteIfExists(commandOf(file));
      } else {
        DurableFiles.replace(commandOf(file), (ShellWords.join(words) + "\n").getBytes(UTF_8));
      }
      DurableFiles.replace(signatureOf(file), (signature + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    findings.put(signature, new Finding(signature, file, attempt.bytes(), ShellWords.join(words)));
  }
}
