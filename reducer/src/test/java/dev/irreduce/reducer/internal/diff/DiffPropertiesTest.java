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
import java.util.List;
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

  @Test
  void onePlantedChangeNeverPasses() throws IOException {
    List<String> failures = new ArrayList<>();
    int planted = 0;
    for (Program program : programs().toList()) {
      Variations variations = new Variations(program, 2);
      for (int i = 0; i < PLANTINGS; i++) {
        Program changed = variations.planted().orElse(null);
        planted += changed == null ? 0 : 1;
        if (changed != null && review(program, changed).verdict() == Diff.Verdict.PASS) {
          int at = Arrays.mismatch(program.source().bytes(), changed.source().bytes());
          failures.add(
              changed
                  .source()
                  .problem(at, "was " + program.source().problem(at, "").excerpt())
                  .toString());
        }
      }
    }
    System.out.println(failures.size() + " of " + planted + " planted changes pass");
    assertThat(planted).isGreaterThan(150);
    assertThat(failures).isEmpty();
  }
}
