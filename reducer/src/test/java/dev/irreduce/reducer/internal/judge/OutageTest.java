package dev.irreduce.reducer.internal.judge;

import static dev.irreduce.reducer.PlantedBug.INPUT;
import static dev.irreduce.reducer.PlantedBug.hasBug;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.PlantedBug;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.SearchOptions;
import dev.irreduce.reducer.internal.search.Start;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Oracles that break in the middle of a run, and runs that are taken up again. */
class OutageTest {
  private static final Outcome BASELINE = Outcome.of(Verdict.SURVIVES, "");
  private static final Oracle WORKING = Oracle.of(PlantedBug::hasBug);

  private static Search.Result search(Oracle oracle, Journal journal) {
    return new Search(INPUT, oracle, BASELINE, journal, SearchOptions.DEFAULT).run();
  }

  private static List<String> course(Journal journal) {
    return journal.attempts().stream()
        .map(
            attempt ->
                attempt.call()
                    + " "
                    + attempt.text()
                    + attempt.expectation()
                    + attempt.attempt()
                    + attempt.outcome().verdict())
        .toList();
  }

  private static List<String> unbrokenCourse() {
    Journal journal = new Journal();
    search(WORKING, journal);
    return course(journal);
  }

  /** Gives this verdict from one call to another, counted from 1. */
  private static Oracle broken(Verdict verdict, int from, int to) {
    AtomicInteger calls = new AtomicInteger();
    return candidate -> {
      int call = calls.incrementAndGet();
      return call >= from && call <= to ? Outcome.of(verdict, "broken") : WORKING.judge(candidate);
    };
  }

  @ParameterizedTest
  @CsvSource({
    "DISAPPEARS, 6, 23",
    "DISAPPEARS, 6, 26",
    "INCONCLUSIVE, 6, 6",
    "INCONCLUSIVE, 6, 10"
  })
  void anOutageThatPassesLeavesNoTrace(Verdict verdict, int from, int to) {
    Journal journal = new Journal();
    Search.Result result = search(broken(verdict, from, to), journal);
    assertThat(course(journal)).isEqualTo(unbrokenCourse());
    assertThat(result.rate().isSteady()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"DISAPPEARS", "INCONCLUSIVE"})
  void anOutageThatLastsStopsTheRunWithAJournalThatCanGoOn(Verdict verdict) {
    Journal stopped = new Journal();
    assertThat(search(broken(verdict, 9, Integer.MAX_VALUE), stopped).ending())
        .isEqualTo(Ending.ORACLE_FAILED);
    Journal resumed = new Journal(stopped.attempts(), Map.of(), 0);
    search(WORKING, resumed);
    assertThat(course(resumed)).isEqualTo(unbrokenCourse());
  }

  @Test
  void aCandidateThatAWorkingOracleCannotRunIsPassedOver() {
    Search.Result result =
        search(
            candidate ->
                candidate.text().contains("test.mark0")
                    ? WORKING.judge(candidate)
                    : Outcome.of(Verdict.INCONCLUSIVE, "./a.out: not found"),
            new Journal());
    assertThat(result.ending()).isEqualTo(Ending.FIXPOINT);
    assertThat(result.program().ops()).hasSizeLessThan(10);
    assertThat(result.warnings()).singleElement().asString().contains("passed over");
  }

  @Test
  void aRunGoesOnFromAnyCallWithoutRepeatingOne() {
    Journal whole = new Journal();
    search(WORKING, whole);
    for (int done = 0; done <= whole.attempts().size(); done += 5) {
      AtomicInteger calls = new AtomicInteger();
      Journal resumed = new Journal(whole.attempts().subList(0, done), Map.of(), 0);
      search(Oracle.of(text -> calls.incrementAndGet() > 0 && hasBug(text)), resumed);
      assertThat(course(resumed)).isEqualTo(course(whole));
      assertThat(calls).hasValue(whole.attempts().size() - done);
    }
  }

  @Test
  void anotherSearchsJournalIsNotTrusted() {
    Journal whole = new Journal();
    search(WORKING, whole);
    List<Attempt> attempts = new ArrayList<>(whole.attempts());
    Collections.swap(attempts, 4, 5);
    Journal other = new Journal(attempts, Map.of(), 0);
    search(WORKING, other);
    assertThat(other.hasDiverged()).isTrue();
    assertThat(whole.hasDiverged()).isFalse();
  }

  @Test
  void eachOpLeftHasAProbeAndTheResultAPassingNeighbour() {
    Search.Result result = search(WORKING, new Journal());
    assertThat(result.explanation().witnesses())
        .filteredOn(witness -> witness.op().name().startsWith("test.mark"))
        .hasSize(2)
        .extracting(witness -> witness.probe().orElseThrow())
        .allMatch(probe -> probe.outcome().verdict() == Verdict.DISAPPEARS && !probe.kept());
    assertThat(result.explanation().passing().orElseThrow().program())
        .matches(near -> !hasBug(near.source().text()))
        .matches(near -> near.ops().size() == result.program().ops().size() - 1);
  }

  @Test
  void aSearchFromALaterStepStillNumbersStoresAsTheInputDoes() {
    String start = "func.func @f(%m: memref<i32>, %n: memref<i32>, %x: i32) {\n";
    String second = "memref.store %x, %n[] : memref<i32>\nreturn\n}\n";
    Program input =
        Program.parse("a.mlir", start + "memref.store %x, %m[] : memref<i32>\n" + second);
    String first =
        "{\"stores\":[{\"index\":0,\"line\":2,\"op\":\"memref.store\",\"state\":\"removed\"}";
    Set<String> seen = new HashSet<>();
    Oracle oracle =
        candidate -> {
          seen.add(candidate.expectation());
          return Oracle.of(text -> text.contains("memref.store %")).judge(candidate);
        };
    Start later =
        new Start(
            input,
            Candidate.of(
                new Proposal(Program.parse("a.mlir", start + second), "", List.of(), Tag.REPLACE),
                Tag.REPLACE,
                first + "]}",
                true,
                List.of()),
            BASELINE);
    new Search(later, oracle, new Journal(), SearchOptions.DEFAULT, Budget.DEFAULT).run();
    assertThat(seen)
        .contains(
            first + "]}",
            first + ",{\"index\":1,\"line\":3,\"op\":\"memref.store\",\"state\":\"removed\"}]}")
        .allMatch(expectation -> expectation.startsWith(first));
  }
}
