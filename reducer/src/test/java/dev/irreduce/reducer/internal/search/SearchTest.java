package dev.irreduce.reducer.internal.search;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Diagnostic;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Budget;
import dev.irreduce.reducer.internal.judge.Journal;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest {
  private static final String KERNEL =
      """
      func.func @kernel(%m: memref<4xi32>, %x: i32, %unused: f32) -> i32 {
        %i = arith.constant 1 : index
        %dead = arith.muli %x, %x : i32
        %bug = arith.addi %x, %x : i32
        memref.store %bug, %m[%i] : memref<4xi32>
        %other = arith.subi %x, %bug : i32
        return %other : i32
      }
      """;

  private final Journal journal = new Journal();
  private Budget pace = Budget.DEFAULT;

  private Search.Result search(
      String text, Oracle oracle, SearchOptions options, Diagnostic... places) {
    Outcome baseline =
        new Outcome(Verdict.SURVIVES, "", List.of(places), OptionalInt.empty(), Duration.ZERO);
    return new Search(
            Start.at(Program.read(Source.of("a.mlir", text), FactTable.bundled()), baseline),
            oracle,
            journal,
            options,
            pace)
        .run();
  }

  private static SearchOptions options(List<Pattern> keep, boolean keepSignatures) {
    return new SearchOptions(
        name -> true,
        keep,
        keepSignatures,
        Optional.empty(),
        Optional.empty(),
        SearchOptions.DEFAULT_LEAST_RATE,
        List.of(),
        CauseChecks.NONE);
  }

  private static String chain(int length) {
    return IntStream.range(0, length)
        .mapToObj(
            i ->
                "%t"
                    + (i + 1)
                    + " = "
                    + (i == length / 3 ? "math.ctlz" : "math.absi")
                    + " %t"
                    + i
                    + " : i32 loc(\"k.py\":"
                    + i
                    + ":1)\n")
        .collect(
            joining("", "func.func @f(%t0: i32) -> i32 {\n", "return %t" + length + " : i32\n}\n"));
  }

  @Test
  void oneOpAmongThousandsTakesFewCalls() {
    Search.Result result =
        search(chain(4000), Oracle.of(text -> text.contains("math.ctlz")), SearchOptions.DEFAULT);
    assertThat(result.program().opCounts()).containsKey("math.ctlz").doesNotContainKey("math.absi");
    assertThat(journal.attempts()).hasSizeLessThan(40);
  }

  @ParameterizedTest
  @CsvSource({"a.mlir, 1335, 10", "k.py, 1333, 1"})
  void aDiagnosticsPlaceReplacesTheBinarySearch(String file, int line, int column) {
    search(
        chain(4000),
        Oracle.of(text -> text.contains("math.ctlz")),
        SearchOptions.DEFAULT,
        new Diagnostic(file, line, column, "no"));
    assertThat(journal.attempts()).filteredOn(attempt -> attempt.pass().equals("cut")).hasSize(1);
  }

  @Test
  void keptOpsAndSignaturesSurviveAnOracleThatWantsNothing() {
    Search.Result result =
        search(
            KERNEL,
            Oracle.of(text -> true),
            options(List.of(Pattern.compile("memref\\.store")), true));
    assertThat(result.program().source().text())
        .contains("@kernel(%arg0: memref<4xi32>, %arg1: i32, %arg2: f32) -> i32", "memref.store")
        .doesNotContain("muli");
  }

  @Test
  void aSpentBudgetEndsWithTheBestSoFar() {
    pace = Budget.of(1, 5);
    Search.Result result =
        search(chain(100), Oracle.of(text -> text.contains("math.ctlz")), SearchOptions.DEFAULT);
    assertThat(result.ending()).isEqualTo(Ending.BUDGET_SPENT);
    assertThat(journal.attempts()).hasSize(5);
    assertThat(result.program().source().text()).contains("math.ctlz").doesNotContain("loc(");
  }

  @Test
  void anOracleThatCannotRunHasNotSaidNo() {
    Search.Result result =
        search(
            KERNEL,
            candidate -> Outcome.of(Verdict.INCONCLUSIVE, "node lost"),
            SearchOptions.DEFAULT);
    assertThat(result.ending()).isEqualTo(Ending.ORACLE_FAILED);
    assertThat(journal.attempts()).isEmpty();
  }

  @Test
  void anInvalidCandidatePinsTheOpThatTheErrorNames() {
    String text =
        "func.func @f(%x: i32) {\n"
            + "x.noise %x : i32\n".repeat(40)
            + "%made = \"x.make\"(%x) : (i32) -> i32\n\"x.fussy\"(%made) : (i32) -> ()\n"
            + "x.noise %x : i32\n".repeat(40)
            + "return\n}\n";
    Oracle oracle =
        candidate -> {
          int line =
              candidate
                      .text()
                      .lines()
                      .toList()
                      .indexOf(
                          candidate
                              .text()
                              .lines()
                              .filter(each -> each.contains("x.fussy"))
                              .findFirst()
                              .orElse(""))
                  + 1;
          return line > 0 && !candidate.text().contains("x.make")
              ? new Outcome(
                  Verdict.INVALID,
                  "",
                  List.of(new Diagnostic("a.mlir", line, 1, "operand must come from x.make")),
                  OptionalInt.empty(),
                  Duration.ZERO)
              : Outcome.of(line > 0 ? Verdict.SURVIVES : Verdict.DISAPPEARS, "");
        };
    search(text, oracle, SearchOptions.DEFAULT, new Diagnostic("a.mlir", 43, 1, "the failure"));
    List<Attempt> attempts = journal.attempts();
    int invalid =
        attempts.stream()
            .map(attempt -> attempt.outcome().verdict())
            .toList()
            .indexOf(Verdict.INVALID);
    assertThat(attempts.get(invalid + 1))
        .returns(true, Attempt::kept)
        .returns(attempts.get(invalid).ops() + 1, Attempt::ops);
  }

  @Test
  void textThatDoesNotParseIsReducedByTokens() {
    Search.Result result =
        search(
            KERNEL.replace("%m[%i]", "%m[%i ?!"),
            Oracle.of(text -> text.contains("[") && text.contains("?!")),
            SearchOptions.DEFAULT);
    assertThat(result.program().source().text().replaceAll("\\s", "")).isEqualTo("[?!");
  }

  @Test
  void candidatesSayWhatBecameOfTheStores() {
    Set<String> expectations = new HashSet<>();
    search(
        KERNEL,
        candidate -> {
          expectations.add(candidate.expectation());
          return Outcome.of(
              candidate.text().equals(KERNEL) ? Verdict.SURVIVES : Verdict.DISAPPEARS, "");
        },
        SearchOptions.DEFAULT);
    String store = "{\"stores\":[{\"index\":0,\"line\":5,\"op\":\"memref.store\",\"state\":";
    assertThat(expectations)
        .contains(
            Submission.NO_EXPECTATION,
            store + "\"removed\"}]}",
            store + "\"constant\",\"value\":0}]}");
  }

  @Test
  void whatFeedsTheMaskOfAnyAccessStaysWhenMeaningMustStayDefined() {
    String text =
        """
        func.func @f(%m: memref<4xi32>, %i: i32, %k: i32, %n: i32) {
          %c = arith.constant 128 : i32
          %limit = arith.subi %k, %c : i32
          %mask = arith.cmpi slt, %i, %limit : i32
          "x.copy"(%m, %mask) : (memref<4xi32>, i1) -> ()
          return
        }
        """;
    Oracle oracle =
        new Oracle() {
          @Override
          public Outcome judge(Candidate candidate) throws InterruptedException {
            return Oracle.of(ir -> ir.contains("x.copy")).judge(candidate);
          }

          @Override
          public Set<Tag> tags() {
            return Set.of(Tag.PRESERVE, Tag.REPLACE);
          }
        };
    assertThat(search(text, oracle, SearchOptions.DEFAULT).program().opCounts())
        .containsKeys("arith.subi", "arith.cmpi");
  }
}
