package dev.irreduce.reducer.internal.evidence;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What the test said of the variants of a result: {@code explanation.json}.
 *
 * @param step the number of the step that was varied
 * @param maxCalls the limit that the variants were chosen under
 * @param opt the opt tool that the user named, if any
 * @param rejected how many an opt tool rejected. They were not run
 * @param untried how many were left when the limit was reached
 * @param caveats what a reader must know to take the verdicts rightly
 */
public record Conditions(
    int step,
    int maxCalls,
    Optional<String> opt,
    int rejected,
    int untried,
    List<String> caveats,
    List<Tried> variants) {
  /** The folder, inside the run folder, that holds each variant's IR. */
  public static final String FOLDER = "explain";

  /** In the subject of a pair of changes, this joins the first change to the second subject. */
  public static final String THEN = ", and then ";

  private static final String FILE = "explanation.json";

  /**
   * One variant.
   *
   * @param file relative to the run folder
   * @param subject what was varied, such as "The type i32"
   * @param label how it was varied, such as "with i64"
   */
  public record Tried(
      int call,
      String file,
      String sha256,
      String subject,
      String label,
      Verdict verdict,
      String signature) {
    /** The subject and the label, without the backticks that mark code in them. */
    public String change() {
      return (subject + ": " + label).replace("`", "");
    }

    public boolean changesTwoThings() {
      return subject.contains(THEN);
    }
  }

  /** The conditions of a run's best step. Those of an earlier step no longer count. */
  public static Optional<Conditions> of(Run run) throws IOException {
    Path file = run.folder().resolve(FILE);
    return Files.exists(file)
        ? Optional.of(Json.read(file, Conditions.class))
            .filter(found -> found.step == run.best().number())
        : Optional.empty();
  }

  public List<Tried> with(Verdict verdict) {
    return variants.stream().filter(each -> each.verdict == verdict).toList();
  }

  /** Whether each variant's file is as it was written. */
  public boolean isIntactIn(Path folder) throws IOException {
    for (Tried each : variants) {
      if (!Chain.fileFault(folder, each.file, each.sha256, false).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  public void writeIn(Path folder) throws IOException {
    DurableFiles.replace(folder.resolve(FILE), Json.pretty(this));
  }
}
