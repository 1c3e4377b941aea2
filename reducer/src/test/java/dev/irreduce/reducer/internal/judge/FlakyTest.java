package dev.irreduce.reducer.internal.judge;

import static dev.irreduce.reducer.PlantedBug.INPUT;
import static dev.irreduce.reducer.PlantedBug.hasBug;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.PlantedBug;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.SearchOptions;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FlakyTest {
  private static Program reduced(Predicate<String> fails) throws Exception {
    return Program.parse("a.mlir", Reducer.reduce(INPUT.source().text(), fails));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 0.7})
  void aFlakyFailureEndsNearTheSteadyResult(double rate) throws Exception {
    int steady = reduced(PlantedBug::hasBug).tokens().count();
    int good = 0;
    for (int seed = 0; seed < 20; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Program result = reduced(text -> hasBug(text) && random.nextDouble() < rate);
      good += hasBug(result.source().text()) && result.tokens().count() <= 2 * steady ? 1 : 0;
    }
    System.out.println(
        good + " of 20 runs at rate " + rate + " ended within twice the steady size");
    assertThat(good).isEqualTo(20);
  }

  @Test
  void aRareFailureThatShowsAtFirstIsNotTakenForABrokenTest() throws Exception {
    AtomicInteger hits = new AtomicInteger();
    Program result =
        reduced(text -> hasBug(text) && (hits.incrementAndGet() < 6 || hits.get() % 10 == 0));
    assertThat(result.source().text()).matches(PlantedBug::hasBug);
  }

  @Test
  void aStepAcceptedByAFlukeIsTakenBack() {
    AtomicBoolean fluke = new AtomicBoolean(true);
    Journal journal = new Journal();
    Search.Result result =
        new Search(
                INPUT,
                Oracle.of(text -> hasBug(text) || fluke.getAndSet(false)),
                Outcome.of(Verdict.SURVIVES, ""),
                journal,
                SearchOptions.DEFAULT)
            .run();
    assertThat(journal.attempts())
        .anyMatch(attempt -> attempt.pass().equals("back-up") && attempt.kept());
    assertThat(result.program().source().text()).matches(PlantedBug::hasBug);
    assertThat(result.program().ops()).hasSizeLessThan(10);
  }

  @Test
  void anOracleThatStopsWorkingIsNotReadAsTheBugGoing() {
    AtomicInteger calls = new AtomicInteger();
    Search.Result result =
        new Search(
                INPUT,
                Oracle.of(text -> calls.incrementAndGet() < 8 && hasBug(text)),
                Outcome.of(Verdict.SURVIVES, ""),
                new Journal(),
                SearchOptions.DEFAULT)
            .run();
    assertThat(result.ending()).isEqualTo(Ending.ORACLE_FAILED);
    assertThat(result.program().source().text()).matches(PlantedBug::hasBug);
  }
}
