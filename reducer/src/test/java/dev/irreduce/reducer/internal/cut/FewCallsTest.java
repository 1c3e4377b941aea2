package dev.irreduce.reducer.internal.cut;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.SearchOptions;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FewCallsTest {
  private final Journal journal = new Journal();

  /** A function whose ops each read the one before. {@code $} in an op stands for that operand. */
  private static String chain(int length, IntFunction<String> op) {
    return IntStream.range(0, length)
        .mapToObj(i -> "  %t" + (i + 1) + " = " + op.apply(i).replace("$", "%t" + i) + "\n")
        .collect(
            joining("", "func.func @f(%t0: i32) -> i32 {\n", "  return %t" + length + " : i32\n}"));
  }

  private Program reduce(String text, String signature, Predicate<String> fails) {
    Program input = Program.read(Source.of("a.mlir", text), FactTable.bundled());
    Outcome baseline = Outcome.of(Verdict.SURVIVES, signature);
    Oracle plain = Oracle.of(fails);
    Oracle oracle =
        candidate -> plain.judge(candidate).holds() ? baseline : Outcome.of(Verdict.DISAPPEARS, "");
    return new Search(input, oracle, baseline, journal, SearchOptions.DEFAULT).run().program();
  }

  private List<Attempt> callsOfTheCut() {
    return journal.attempts().stream().filter(call -> call.pass().equals(Cut.NAME)).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"arith.addi $, %t0 {tag = @} : i32", "\"my.op\"($) {tag = @} : (i32) -> i32"})
  void aHundredScatteredOpsOfAThousandTakeUnderAThousandCalls(String op) {
    Set<String> needed =
        new Random(1)
            .ints(0, 1000)
            .distinct()
            .limit(100)
            .mapToObj(i -> "{tag = " + i + "}")
            .collect(toSet());
    Program result =
        reduce(
            chain(1000, i -> op.replace("@", "" + i)),
            "",
            text -> needed.stream().allMatch(text::contains));
    assertThat(result.ops().size()).as("those needed, a function and a return").isLessThan(103);
    assertThat(journal.attempts().size()).isLessThan(1000);
  }

  @Test
  void aRareOpIsFoundInFewerCallsThanHalvingTakes() {
    reduce(
        chain(4096, i -> (i == 2900 ? "math.ctlz" : "math.absi") + " $ : i32"),
        "",
        text -> text.contains("math.ctlz"));
    assertThat(callsOfTheCut()).hasSizeLessThan(8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"error: 'my.op_700' op is odd", "SIGFPE in my::Op700Op::fold"})
  void anOpThatTheFailureNamesIsTriedFirst(String signature) {
    reduce(
        chain(1024, i -> "\"my.op_" + (i < 100 ? i + 2000 : i) + "\"($) : (i32) -> i32"),
        signature,
        text -> text.contains("my.op_700"));
    assertThat(callsOfTheCut()).hasSizeLessThan(5);
  }

  @Test
  void aFunctionThatTheFailureNamesIsTriedFirst() {
    String one = chain(1, i -> "math.absi $ : i32");
    reduce(
        IntStream.range(0, 512).mapToObj(i -> one.replace("@f", "@f" + i)).collect(joining("\n")),
        "cannot lower 'f300'",
        text -> text.contains("@f300("));
    assertThat(callsOfTheCut()).hasSizeLessThan(7);
  }

  @Test
  void theCandidatesOfAHugeProgramSoonBecomeSmall() {
    reduce(
        chain(30_000, i -> "math.absi $ {tag = " + i + "} : i32"),
        "",
        text -> text.contains("{tag = 29000}"));
    assertThat(callsOfTheCut().stream().mapToInt(Attempt::ops).sum()).isLessThan(6 * 30_000);
  }
}
