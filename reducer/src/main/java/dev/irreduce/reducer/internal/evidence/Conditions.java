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
 * @param opt the tool that checked them for validity, if one did
 * @param rejected how many that tool rejected. They were not run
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

  private static final String FILE = "explanation.json";

  /**
   * One variant.
   *
   * @param file relative to the run folder
   * @param subject what was varied, such as "The type i32"
   * @param label how it was varied, such as "with i64"
   */
  public record Tried(
      String file, String sha256, String subject, String label, Verdict verdict, String signature) {
    public String change() {
      return subject + ": " + label;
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

  public void writeIn(Path folder) throws IOException {
    DurableFiles.replace(folder.resolve(FILE), Json.pretty(this));
  }
}
