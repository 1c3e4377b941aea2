package dev.irreduce.reducer.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Diff;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Over the project's own IR, and over a corpus if there is one; {@code -Dcorpus=DIR} names it. */
class DiffPropertiesTest {
  private static final Policy POLICY = Policy.of(List.of());
  private static final int PLANTINGS = 6;

  private static Stream<Program> programs() throws IOException {
    List<Path> files = new ArrayList<>();
    String root = System.getProperty("project.root");
    for (String folder :
        Stream.concat(
                Stream.of(root + "/testdata"), Stream.ofNullable(System.getProperty("corpus")))
            .toList()) {
      try (Stream<Path> all =
          !Files.isDirectory(Path.of(folder))
              ? Stream.empty()
              : Files.walk(Path.of(folder), FileVisitOption.FOLLOW_LINKS)) {
        all.filter(
                file ->
                    file.toString().matches(".*\\.(mlir|ttg?ir)")
                        && (!folder.endsWith("/testdata") || file.toFile().length() < 60_000))
            .sorted()
            .forEach(files::add);
      }
    }
    List<Program> programs = new ArrayList<>();
    for (Path file : files) {
      programs.add(Program.read(Source.read(file), FactTable.bundled()));
    }
    return programs.stream().filter(program -> program.faults().isEmpty());
  }

  private static Review review(Program reference, Program generated) {
    return Review.of("", reference, generated, POLICY);
  }

  @Test
  void aRenamedAndReorderedCopyPasses() throws IOException {
    List<String> failures = new ArrayList<>();
    List<Program> programs = programs().toList();
    for (Program program : programs) {
      Program copy = new Variations(program, 1).disguised();
      Review review = review(program, copy);
      if (review.verdict() != Diff.Verdict.PASS) {
        failures.add(program.source().name() + ": " + copy.problems(1) + review.divergence());
      }
    }
    System.out.println(
        failures.size() + " of " + programs.size() + " disguised copies do not pass");
    assertThat(programs).hasSizeGreaterThan(40);
    assertThat(failures).isEmpty();
  }

  /** Programs in custom syntax, each with the generic form that a tool printed for it. */
  private static Map<Program, Program> pairs() throws IOException {
    Path data = Path.of(System.getProperty("project.root"), "testdata");
    Map<Program, Program> pairs = new LinkedHashMap<>();
    for (Program generic : programs().toList()) {
      Path file = Path.of(generic.source().name());
      String name = file.getFileName().toString();
      Path custom =
          file.startsWith(data.resolve("generic"))
              ? data.resolve("cases").resolve(name.replace(".mlir", "/input.mlir"))
              : file.resolveSibling(name.replace(".generic.", ".custom."));
      if (!custom.equals(file)) {
        pairs.put(Program.read(Source.read(custom), FactTable.bundled()), generic);
      }
    }
    return pairs;
  }

  @Test
  void aChangeDoesNotHideBehindTheOtherSyntax() throws IOException {
    Map<Program, Program> pairs = pairs();
    int all = pairs.size();
    pairs
        .entrySet()
        .removeIf(pair -> review(pair.getKey(), pair.getValue()).verdict() != Diff.Verdict.PASS);
    System.out.println(pairs.size() + " of " + all + " custom and generic pairs pass");
    List<String> failures = new ArrayList<>();
    int planted = 0;
    for (Map.Entry<Program, Program> pair : pairs.entrySet()) {
      planted +=
          plant(
              pair.getKey(),
              pair.getValue(),
              Integer.getInteger("plantings", 5 * PLANTINGS),
              failures);
      planted +=
          plant(
              pair.getValue(),
              pair.getKey(),
              Integer.getInteger("plantings", 5 * PLANTINGS),
              failures);
    }
    System.out.println(failures.size() + " of " + planted + " changes in the other syntax pass");
    assertThat(planted).isGreaterThan(50);
    assertThat(failures).isEmpty();
  }

  /** Compares changed copies of a program with a reference. Returns how many changes were made. */
  private static int plant(Program reference, Program program, int tries, List<String> passed) {
    Variations variations = new Variations(program, 2);
    int planted = 0;
    for (int i = 0; i < tries; i++) {
      Program changed = variations.planted().orElse(null);
      planted += changed == null ? 0 : 1;
      if (changed != null && review(reference, changed).verdict() == Diff.Verdict.PASS) {
        int at = Arrays.mismatch(program.source().bytes(), changed.source().bytes());
        String old = program.source().problem(at, "").excerpt();
        passed.add(changed.source().problem(at, "was " + old).toString());
      }
    }
    return planted;
  }

  @Test
  void onePlantedChangeNeverPasses() throws IOException {
    List<String> failures = new ArrayList<>();
    int planted = 0;
    for (Program program : programs().toList()) {
      planted += plant(program, program, PLANTINGS, failures);
    }
    System.out.println(failures.size() + " of " + planted + " planted changes pass");
    assertThat(planted).isGreaterThan(150);
    assertThat(failures).isEmpty();
  }
}
