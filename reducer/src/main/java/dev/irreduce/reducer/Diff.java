package dev.irreduce.reducer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.parser.Problem;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.internal.view.Views;
import dev.irreduce.reducer.internal.diff.DiffReport;
import dev.irreduce.reducer.internal.diff.FilePairs;
import dev.irreduce.reducer.internal.diff.Policy;
import dev.irreduce.reducer.internal.diff.Review;
import dev.irreduce.reducer.internal.io.DurableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Two programs compared by their dataflow. The summary is a report in Markdown. */
public final class Diff implements Report {
  private final String title;
  private final List<Review> reviews;
  private final boolean folders;

  /** The files that were read. */
  private final List<Path> sources;

  /** The outcomes, the best first. */
  public enum Verdict {
    /** They compute the same. */
    PASS,
    /** They differ in ways that at most change the speed or the rounding. */
    PASS_WITH_NOTES,
    /** Each critical difference is one that the policy calls a gap of the compiler. */
    FAIL_COMPILER_BUG,
    /** There is another critical difference. */
    FAIL_FIXABLE,
    /** A file cannot be read, or is malformed. */
    BLOCKED
  }

  private Diff(String title, List<Review> reviews, boolean folders, List<Path> sources) {
    this.title = title;
    this.reviews = reviews;
    this.folders = folders;
    this.sources = sources;
  }

  /** Compares two programs under the bundled policy. */
  public static Diff of(Program reference, Program generated) {
    List<String> problems =
        Stream.of(reference, generated)
            .flatMap(program -> program.problems(1).stream())
            .map(Problem::toString)
            .toList();
    Review review =
        problems.isEmpty()
            ? Review.of("", Views.model(reference), Views.model(generated), Policy.of(List.of()))
            : Review.blocked(reference.name(), reference.name(), generated.name(), problems);
    return new Diff(review.name(), List.of(review), false, List.of());
  }

  /**
   * Compares two files, or two folders of variants, with policy files added to the bundled ones.
   */
  public static Diff of(Path reference, Path generated, Loader loader, List<Path> policies)
      throws IOException, InterruptedException {
    FilePairs files = new FilePairs(reference, generated, loader.settings);
    List<Review> reviews = files.review(policies);
    reviews.forEach(review -> review.problems().forEach(loader.settings.notes()));
    Stream<Path> compared =
        reviews.stream()
            .flatMap(review -> Stream.of(review.referenceFile(), review.generatedFile()))
            .map(Path::of);
    return new Diff(
        files.areFolders() ? reference.toString() : reviews.get(0).name(),
        reviews,
        files.areFolders(),
        Stream.concat(policies.stream(), compared).toList());
  }

  /** The worst verdict of any variant. */
  public Verdict verdict() {
    return Review.worst(reviews);
  }

  @Override
  public String summary() {
    return DiffReport.markdown(title, reviews, folders);
  }

  @Override
  public String json() {
    return DiffReport.json(reviews) + "\n";
  }

  /**
   * Writes the summary to a file.
   *
   * @throws InputException if that is one of the files that were read
   */
  public void save(Path file) throws IOException {
    DurableFiles.requireSpares(file, sources);
    DurableFiles.replace(file, summary().getBytes(UTF_8));
  }
}
