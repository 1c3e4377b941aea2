package dev.irreduce.reducer.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.internal.diff.Policy;
import dev.irreduce.reducer.internal.diff.Review;
import dev.irreduce.reducer.internal.evidence.DurableFiles;
import dev.irreduce.reducer.internal.report.DiffReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    sortOptions = false,
    usageHelpWidth = 100,
    description = "Compare two programs by their dataflow, or two folders of variants.",
    footer = "%nExit codes: 0 pass, 2 notes, 1 critical, 3 blocked or bad usage.")
final class DiffCommand implements Callable<Integer> {
  static final int BLOCKED = Review.Verdict.BLOCKED.exitCode();

  private static final Pattern IR_FILE =
      Pattern.compile("(?i)[^.].*\\.(mlir|mlirbc|ttir|ttgir|tileir)");

  /**
   * {@code reference_small.mlir} and {@code generated_small_canon.mlir} are the variant "small".
   */
  private static final Pattern DECORATION =
      Pattern.compile("^(reference|generated)[_.-]?(?=.*\\.)|(_canon)?(\\.mlir|\\.tileir)?$");

  private final Console console;

  @Parameters(index = "0", paramLabel = "REFERENCE", description = "The good IR, or a folder.")
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  Path reference;

  @Parameters(index = "1", paramLabel = "GENERATED", description = "The IR to judge, or a folder.")
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  Path generated;

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "Add checks, or what you know of gaps and host faults. May be repeated.")
  List<Path> policies = new ArrayList<>();

  @Option(names = "--opt", paramLabel = "TOOL", description = "An opt tool, to read bytecode.")
  @Nullable String opt;

  @Mixin InputOptions reading = new InputOptions();
  @Mixin FactsOptions facts = new FactsOptions();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Also write the report here, as in diff_report.md.")
  @Nullable Path output;

  @Option(names = "--json", description = "Print one JSON line in place of the report.")
  boolean json;

  DiffCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    boolean folders = Files.isDirectory(reference) && Files.isDirectory(generated);
    List<Review> reviews;
    try {
      Policy policy =
          Policy.of(
              policies.stream()
                  .map(file -> Intake.readable(Input.read(file), this::note))
                  .toList());
      reviews = folders ? ofFolders(policy) : List.of(review("", reference, generated, policy));
    } catch (Failure | ParseException e) {
      reviews =
          List.of(
              Review.blocked(
                  reference.toString(),
                  reference.toString(),
                  generated.toString(),
                  List.of(describe(e))));
    }
    reviews.forEach(review -> review.problems().forEach(this::note));
    String report =
        DiffReport.markdown(
            folders ? reference.toString() : reviews.get(0).name(), reviews, folders);
    if (output != null) {
      Destinations.checkSpares(
          output,
          Stream.concat(
                  policies.stream(),
                  reviews.stream()
                      .flatMap(review -> Stream.of(review.referenceFile(), review.generatedFile()))
                      .map(Path::of))
              .toList());
      DurableFiles.replace(output, report.getBytes(UTF_8));
    }
    console.out().print(json ? DiffReport.json(reviews) + "\n" : report);
    return Review.worst(reviews).exitCode();
  }

  private List<Review> ofFolders(Policy policy) throws IOException, InterruptedException {
    Map<String, Path> old = variants(reference);
    Map<String, Path> now = variants(generated);
    Failure.require(
        !old.isEmpty() || !now.isEmpty(),
        "there is no IR file in " + reference + " or " + generated);
    List<Review> reviews = new ArrayList<>();
    for (String name :
        Stream.concat(old.keySet().stream(), now.keySet().stream()).distinct().sorted().toList()) {
      Path first = old.get(name);
      Path second = now.get(name);
      reviews.add(
          first != null && second != null
              ? review(name, first, second, policy)
              : Review.blocked(
                  name,
                  requireNonNullElse(first, reference).toString(),
                  requireNonNullElse(second, generated).toString(),
                  List.of(
                      (first == null ? reference : generated)
                          + ": has no file for the variant "
                          + name)));
    }
    return reviews;
  }

  /** Where a variant has both a raw and a canonical file, the canonical one counts. */
  private static Map<String, Path> variants(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      Map<String, Path> variants = new HashMap<>();
      for (Path file : entries.filter(Files::isRegularFile).sorted().toList()) {
        String name = String.valueOf(file.getFileName());
        if (IR_FILE.matcher(name).matches()) {
          String variant = DECORATION.matcher(name).replaceAll("").replaceFirst("^canon$", "");
          variants.merge(
              variant.isEmpty() ? "default" : variant,
              file,
              (first, later) -> name.contains("_canon.") ? later : first);
        }
      }
      return variants;
    }
  }

  private Review review(String name, Path first, Path second, Policy policy)
      throws IOException, InterruptedException {
    List<String> problems = new ArrayList<>();
    List<Program> programs = new ArrayList<>();
    for (Path file : List.of(first, second)) {
      try {
        Intake.Text text =
            reading.intake(opt, null, facts.load(), this::note).accept(Input.read(file));
        text.lackOfIr().ifPresent(problem -> problems.add(problem.toString()));
        Program program = Program.parse(text.source(), facts.load());
        Failure.require(!program.ops().isEmpty(), file + ": has no ops");
        programs.add(program);
      } catch (Failure | ParseException e) {
        problems.add(describe(e));
      }
    }
    return problems.isEmpty()
        ? Review.of(name, programs.get(0), programs.get(1), policy)
        : Review.blocked(
            name.isEmpty() ? first.toString() : name,
            first.toString(),
            second.toString(),
            problems);
  }

  private static String describe(RuntimeException problem) {
    return problem instanceof ParseException malformed
        ? malformed.problem().toString()
        : String.valueOf(problem.getMessage());
  }

  private void note(String message) {
    console.err().println("reduce: " + message);
  }
}
