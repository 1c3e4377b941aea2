package dev.irreduce.parser.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.analysis.Alignment;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Checks the parser on other projects' files, which live outside this repository. */
class CorpusTest {
  private static final Path CORPUS =
      Path.of(
          System.getProperty("corpus", System.getProperty("project.root") + "/../shared/corpus"));

  @BeforeEach
  void needsCorpus() {
    Assumptions.assumeTrue(
        Files.isDirectory(CORPUS), "no corpus at " + CORPUS + "; name one with -Dcorpus=DIR");
  }

  @Test
  void filesResolveAndPrintBackUnchanged() throws IOException {
    List<Path> files = files("open", ".*\\.(mlir|ttg?ir)");
    List<String> rejected = new ArrayList<>();
    for (Path file : files) {
      Program program = read(file);
      program.problems(1).forEach(problem -> rejected.add(problem.toString()));
      assertThat(reprinted(program)).as("%s", file).isEqualTo(Files.readAllBytes(file));
    }
    System.out.println(
        rejected.size()
            + " of "
            + files.size()
            + " files rejected\n"
            + String.join("\n", rejected));
    assertThat(rejected).hasSizeLessThanOrEqualTo(files.size() / 200);
  }

  /**
   * Rebuilds the text from copies of the top-level ops, so that their spans are put to the test.
   */
  private static byte[] reprinted(Program program) {
    List<Change> copies = new ArrayList<>();
    for (Op op : program.ops()) {
      Span name = program.tokens().span(Range.of(op.nameToken()));
      copies.add(Change.replace(name, program.tokens().text(name)));
    }
    return Rewriter.apply(program, copies).orElseThrow().source().bytes();
  }

  @Test
  void customAndGenericFormsHaveTheSameTree() throws IOException {
    List<String> mismatches = new ArrayList<>();
    for (Path custom : files("pairs", ".*\\.custom\\.mlir")) {
      Alignment alignment = new Alignment(read(custom), read(generic(custom)));
      alignment
          .mismatches()
          .forEach(mismatch -> mismatches.add(custom.getFileName() + ": " + mismatch));
      assertThat(alignment.pairs()).as("%s", custom).isNotEmpty();
    }
    assertThat(mismatches).isEmpty();
  }

  @Test
  void certainTypesAgreeWithTheGenericForm() throws IOException {
    List<String> wrong = new ArrayList<>();
    int certain = 0;
    int all = 0;
    for (Path file : files("pairs", ".*\\.custom\\.mlir")) {
      Program custom = read(file);
      Program generic = read(generic(file));
      Types guessed = new Types(custom);
      Types exact = new Types(generic);
      for (Map.Entry<Op, Op> pair : new Alignment(custom, generic).pairs().entrySet()) {
        for (Value result : pair.getKey().results()) {
          ValueType ours = guessed.certain(result);
          ValueType theirs = exact.of(pair.getValue().results().get(result.index()));
          all++;
          certain += ours == null ? 0 : 1;
          if (ours != null && !outline(ours).equals(outline(theirs))) {
            wrong.add(
                file.getFileName()
                    + ": "
                    + pair.getKey().header()
                    + " gives "
                    + ours.key()
                    + ", not "
                    + theirs.key());
          }
        }
      }
    }
    System.out.println(certain + " of " + all + " result types are certain");
    assertThat(wrong).isEmpty();
    assertThat(certain).isGreaterThan(all / 2);
  }

  /** A printer respells attributes inside types, so compare up to the element type. */
  private static String outline(ValueType type) {
    return type.key().replaceAll("^(![\\w.]+|[^,]*).*", "$1").replaceAll(">$", "");
  }

  private static Path generic(Path custom) {
    return Path.of(custom.toString().replace(".custom.", ".generic."));
  }

  private static Program read(Path file) throws IOException {
    return Program.read(Source.read(file), FactTable.bundled());
  }

  private static List<Path> files(String folder, String pattern) throws IOException {
    try (Stream<Path> all = Files.walk(CORPUS.resolve(folder))) {
      return all.filter(file -> file.toString().matches(pattern)).sorted().toList();
    }
  }
}
