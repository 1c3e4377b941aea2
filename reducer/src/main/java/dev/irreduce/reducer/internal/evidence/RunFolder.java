package dev.irreduce.reducer.internal.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.internal.search.Attempt;
import dev.irreduce.reducer.internal.search.Hashes;
import dev.irreduce.reducer.internal.search.Journal;
import dev.irreduce.reducer.internal.search.Proposal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Writes a run's evidence as docs/evidence.md describes it. Files are only added or appended to.
 */
public final class RunFolder implements Journal.Listener {
  static final int FORMAT = 1;

  private static final int EDITS_LISTED = 100;

  private final Path folder;
  private final RunHeader header;
  private final Path output;

  /** The hash of the line before, or for the first line, of {@code run.json}. */
  private String previousLine;

  private String previousText = "";
  private int steps;

  private RunFolder(Path folder, RunHeader header, Path output, String headerHash) {
    this.folder = folder;
    this.header = header;
    this.output = output;
    previousLine = headerHash;
  }

  /** Starts a run in a folder that is new or empty, with the input as step 0. */
  public static RunFolder create(
      Path folder, RunHeader header, Program input, Outcome baseline, Path output)
      throws IOException {
    Files.createDirectories(folder.resolve("steps"));
    RunFolder run =
        new RunFolder(
            folder, header, output, Hashes.of(header.writeTo(folder, input.source().bytes())));
    run.addStep(
        0,
        new Proposal(input, "input", List.of("the input shows the failure"), Tag.OBSERVE),
        baseline);
    return run;
  }

  /** Whether a run can start in this folder without overwriting anything. */
  public static boolean isFree(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return !Files.exists(folder, LinkOption.NOFOLLOW_LINKS);
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.findAny().isEmpty();
    }
  }

  public Path path() {
    return folder;
  }

  String extension() {
    String name = header.fileName();
    return name.contains(".") ? name.substring(name.lastIndexOf('.')) : "";
  }

  @Override
  public void attempted(Attempt attempt, Proposal proposal) {
    ObjectNode line =
        Json.object()
            .put("call", attempt.call())
            .put("text", attempt.question().text())
            .put("expectation", attempt.question().expectation())
            .put("attempt", attempt.question().attempt())
            .put("pass", attempt.pass())
            .put("hypothesis", attempt.hypothesis())
            .put("tag", attempt.tag().label())
            .put("ops", attempt.ops())
            .put("bytes", attempt.bytes())
            .put("kept", attempt.kept());
    describe(attempt.outcome(), line);
    try {
      DurableFiles.appendLine(folder.resolve("attempts.jsonl"), line.toString());
      if (attempt.kept()) {
        addStep(attempt.call(), proposal, attempt.outcome());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Adds a file that sums the run up. */
  public void write(String name, String text) throws IOException {
    DurableFiles.replace(folder.resolve(name), text.getBytes(UTF_8));
  }

  /** The IR goes first, so that a line never names a file that is not there. */
  private void addStep(int call, Proposal proposal, Outcome outcome) throws IOException {
    byte[] bytes = proposal.program().source().bytes();
    String file = String.format(Locale.ROOT, "steps/%04d%s", steps, extension());
    DurableFiles.replace(folder.resolve(file), bytes);
    String text = Hashes.of(bytes);
    ObjectNode line =
        Json.object()
            .put("step", steps)
            .put("previous", previousLine)
            .put("parent", previousText)
            .put("result", text)
            .put("file", file)
            .put("call", call)
            .put("command", header.command())
            .put("pass", proposal.pass())
            .put("hypothesis", proposal.hypothesis());
    line.set(
        "edits", Json.array(proposal.edits().stream().distinct().limit(EDITS_LISTED).toList()));
    line.put("edit_count", proposal.edits().size())
        .put("tag", proposal.tag().label())
        .put("ops", proposal.program().ops().size())
        .put("bytes", bytes.length);
    describe(outcome, line);
    String written = line.put("at", Instant.now().toString()).toString();
    DurableFiles.appendLine(folder.resolve("steps.jsonl"), written);
    DurableFiles.replace(output, bytes);
    previousLine = Hashes.of(written);
    previousText = text;
    steps++;
  }

  private static void describe(Outcome outcome, ObjectNode line) {
    line.put("verdict", outcome.verdict().name())
        .put("signature", outcome.signature())
        .put("millis", outcome.time().toMillis());
    outcome.exitStatus().ifPresent(status -> line.put("exit", status));
    if (!outcome.diagnostics().isEmpty()) {
      ArrayNode list = line.putArray("diagnostics");
      outcome
          .diagnostics()
          .forEach(
              each ->
                  list.addObject()
                      .put("file", each.file())
                      .put("line", each.line())
                      .put("column", each.column())
                      .put("message", each.message()));
    }
  }
}
