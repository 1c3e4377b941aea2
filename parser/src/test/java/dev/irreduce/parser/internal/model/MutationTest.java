package dev.irreduce.parser.internal.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.Problem;
import dev.irreduce.parser.internal.analysis.Carried;
import dev.irreduce.parser.internal.analysis.Edges;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.syntax.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Damages the project's own samples at random. For a long run, add -Dmutations=100000. */
class MutationTest {
  private static final int INPUTS = Integer.getInteger("mutations", 3_000);
  private static final int LARGEST_SAMPLE = 6_000;
  private static final List<String> INSERTS =
      List.of(
          ("( ) [ ] { } < > {-# #-} \" \\ , : :: = -> % %0 %0:2 %0#1 %0:99999999999 ^bb1 ^bb1: @f"
                  + " #a !t #a= loc( loc(#a) // //\n"
                  + " \n"
                  + " \r"
                  + " \0 \u00ff module x.op \"x.op\"() \"\" @\"\" to sym attributes {} () <> ...")
              .split(" ", -1));

  @Test
  void damagedTextGivesAProgramOrAPlacedProblem() throws IOException {
    List<String> samples = samples();
    Map<String, String> crashes = new TreeMap<>();
    int accepted = 0;
    for (int seed = 0; seed < INPUTS; seed++) {
      Random random = new Random(seed * 0x9e3779b97f4a7c15L);
      String text = pick(samples, random);
      for (int damage = random.nextInt(4); damage >= 0; damage--) {
        text = mutate(text, pick(samples, random), random);
      }
      try {
        accepted += exercise(text, random) ? 1 : 0;
      } catch (RuntimeException | StackOverflowError crash) {
        crashes.merge(
            Stream.of(crash.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("dev.irreduce"))
                .limit(3)
                .toList()
                .toString(),
            crash + " on\n" + text,
            (one, other) -> one.length() <= other.length() ? one : other);
      }
    }
    assertThat(crashes).isEmpty();
    assertThat(accepted).isBetween(INPUTS / 20, INPUTS - INPUTS / 20);
  }

  /** Does what a reduction does with a text. Returns whether it is well formed. */
  private static boolean exercise(String text, Random random) {
    Program program =
        Program.read(Source.of("a.mlir", text.getBytes(ISO_8859_1)), FactTable.bundled());
    for (Problem problem : program.problems(10)) {
      assertThat(problem.line()).isBetween(1, text.split("\n", -1).length);
      assertThat(problem.toString()).startsWith("a.mlir:").endsWith("^");
    }
    assertThat(Rewriter.apply(program, List.of()).orElseThrow().source().raw()).isEqualTo(text);
    Types types = new Types(program);
    program.values().forEach(types::of);
    for (Op op : program.ops()) {
      assertThat(program.opAt(program.tokens().start(op.nameToken()))).as(text).containsSame(op);
      assertThat(op.header()).isNotEmpty();
      op.successors().forEach(Edges::operands);
      Carried.of(op);
      FunctionSignature function = FunctionSignature.of(op);
      if (function != null) {
        assertThat(function.arguments()).hasSameSizeAs(function.argumentSlots());
      }
    }
    if (!program.ops().isEmpty()) {
      Rewriter.apply(program, List.of(new Change.EraseOp(pick(program.ops(), random))))
          .ifPresent(less -> assertThat(less.source().raw()).hasSizeLessThan(text.length()));
    }
    return program.faults().isEmpty();
  }

  private static String mutate(String text, String donor, Random random) {
    int from = random.nextInt(text.length() + 1);
    int to = Math.min(text.length(), from + random.nextInt(1 << random.nextInt(8)) + 1);
    int loan = random.nextInt(donor.length());
    String before = text.substring(0, from);
    return switch (random.nextInt(8)) {
      case 0 -> random.nextBoolean() ? before : text.substring(from);
      case 1 -> before + text.substring(to);
      case 2 -> text.substring(0, to) + text.substring(from);
      case 3 -> before + (char) random.nextInt(256) + text.substring(from);
      case 4 ->
          before + donor.substring(loan, Math.min(loan + 30, donor.length())) + text.substring(to);
      case 5 -> before + text.substring(from).replaceFirst("[%^@#!]?[\\w.]+|\n", "");
      default -> before + pick(INSERTS, random) + text.substring(from);
    };
  }

  private static <T> T pick(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }

  private static List<String> samples() throws IOException {
    List<String> samples = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of(System.getProperty("project.root"), "testdata"))) {
      for (Path file : files.sorted().toList()) {
        if (file.toString().matches(".*(/smallest\\.\\w+|/example/input\\.mlir|/edits/.*\\.txt)")
            && Files.size(file) <= LARGEST_SAMPLE) {
          samples.add(Source.read(file).raw().split("\n===\n", -1)[0]);
        }
      }
    }
    return samples;
  }
}
