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
import java.util.Optional;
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

  /**
   * The comparison of one pair of files. Only this library implements the interface.
   *
   * @since 0.2.0
   */
  public interface Variant {
    /** The name that pairs the files of two folders, or else that of the first function. */
    String name();

    Verdict verdict();

    /** Why the verdict is {@link Verdict#BLOCKED}; empty if it is not. */
    List<String> problems();

    /** The results of the policy's checks, those that match too, and each change of dataflow. */
    List<Finding> findings();

    /** Of the most severe changes of dataflow, the first in the program. */
    Optional<Finding> divergence();
  }

  /**
   * One respect in which the programs were compared: a row of the report's checklist.
   *
   * @param item what was compared, such as {@code changed constant: arith.constant}
   * @param reference what the reference has there
   * @param referenceLine the line to look at, or 0 if there is none
   * @param action what to do about it
   * @param onlySpeed whether it can change the speed but not the result
   * @param cause what the user's policy says of it, if anything
   * @since 0.2.0
   */
  public record Finding(
      String item,
      Status status,
      Severity severity,
      String reference,
      String generated,
      int referenceLine,
      int generatedLine,
      String action,
      boolean onlySpeed,
      Optional<Cause> cause) {
    /** How the generated program compares with the reference. */
    public enum Status {
      MATCH,
      SEMANTIC_EQUIV,
      DIFFERS,
      MISSING,
      EXTRA
    }

    /** How much a finding matters, the worst first. */
    public enum Severity {
      CRITICAL,
      WARN,
      INFO
    }

    /** The section of the user's policy that names a finding. */
    public enum Cause {
      ACCEPTED,
      COMPILER_GAP,
      HOST_FAULT
    }

    /** Whether it is critical, which makes the verdict a failure. */
    public boolean blocks() {
      return severity == Severity.CRITICAL;
    }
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

  /**
   * One comparison for two files or programs, or one for each variant in two folders.
   *
   * @since 0.2.0
   */
  public List<Variant> variants() {
    return List.copyOf(reviews);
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
    DurableFiles.replaceOutput(file, summary().getBytes(UTF_8));
  }
}
