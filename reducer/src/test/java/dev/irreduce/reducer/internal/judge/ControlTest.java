package dev.irreduce.reducer.internal.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.PlantedBug;
import dev.irreduce.reducer.internal.search.CauseChecks;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.SearchOptions;
import dev.irreduce.reducer.internal.search.Start;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Searches that are held to a control, and the checks that every ending makes. */
class ControlTest {
  private static final Outcome BASELINE = Outcome.of(Verdict.SURVIVES, "");
  private static final Program INPUT = PlantedBug.INPUT;
  private static final Oracle TEST = Oracle.of(text -> text.contains("\"test.mark0\""));

  /** Passes only while the program has an op that the test does not care about. */
  private static final Control NEEDS_MARK_2 =
      Control.of("it is fixed", Oracle.of(text -> !text.contains("\"test.mark2\"")));

  private static SearchOptions options(List<Control> controls) {
    return new SearchOptions(
        name -> true,
        List.of(),
        false,
        Optional.empty(),
        Optional.empty(),
        SearchOptions.DEFAULT_LEAST_RATE,
        List.of(),
        CauseChecks.of(controls, List.of(), false));
  }

  private static Search.Result search(
      Oracle oracle, List<Control> controls, Journal journal, Budget budget) {
    return new Search(Start.at(INPUT, BASELINE), oracle, journal, options(controls), budget).run();
  }

  private static Search.Result search(Oracle oracle, Control... controls) {
    return search(oracle, List.of(controls), new Journal(), Budget.DEFAULT);
  }

  private static String text(Search.Result result) {
    return result.program().source().text();
  }

  private static List<String> course(Journal journal) {
    return journal.attempts().stream()
        .map(each -> each.text() + each.expectation() + each.kept())
        .toList();
  }

  @Test
  void aResultThatLostItsCauseIsReducedAgainFromTheLastStepThatHadIt() {
    assertThat(text(search(TEST))).doesNotContain("test.mark2");
    Search.Result result = search(TEST, NEEDS_MARK_2);
    assertThat(result.ending()).isEqualTo(Ending.FIXPOINT);
    assertThat(result.passesIf()).containsExactly("it is fixed");
    assertThat(text(result)).matches(PlantedBug::hasBug);
    assertThat(result.program().ops()).hasSizeLessThanOrEqualTo(4);
  }

  @Test
  void aControlThatKeepsPassingCostsFewCalls() {
    AtomicInteger calls = new AtomicInteger();
    search(
        Oracle.of(PlantedBug::hasBug),
        Control.of("it is fixed", Oracle.of(text -> calls.incrementAndGet() < 0)));
    assertThat(calls).hasValueBetween(1, 4);
  }

  @Test
  void everyOneOfSeveralControlsCounts() {
    Control always = Control.of("it is not run", Oracle.of(text -> false));
    assertThat(text(search(TEST, always, NEEDS_MARK_2))).matches(PlantedBug::hasBug);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 8, 14, 20})
  void theControlsPassWhenTheBudgetEndsTheRun(int calls) {
    Journal journal = new Journal();
    Search.Result stopped = search(TEST, List.of(NEEDS_MARK_2), journal, Budget.of(1, calls));
    assertThat(stopped.ending()).isEqualTo(Ending.BUDGET_SPENT);
    assertThat(text(stopped)).matches(PlantedBug::hasBug);
  }

  @Test
  void aSearchWithAControlTakesTheSameCourseWhenResumedOrGivenJobs() {
    Journal whole = new Journal();
    search(TEST, List.of(NEEDS_MARK_2), whole, Budget.DEFAULT);
    Journal parallel = new Journal();
    search(TEST, List.of(NEEDS_MARK_2), parallel, Budget.of(4, Integer.MAX_VALUE));
    assertThat(course(parallel)).isEqualTo(course(whole));
    for (int done = 1; done < whole.attempts().size(); done += 3) {
      Journal resumed = new Journal(whole.attempts().subList(0, done), Map.of(), 0);
      search(TEST, List.of(NEEDS_MARK_2), resumed, Budget.DEFAULT);
      assertThat(resumed.hasDiverged()).isFalse();
      assertThat(course(resumed)).isEqualTo(course(whole));
    }
  }

  @Test
  void aControlThatCannotRunIsNoPass() {
    Search.Result result =
        search(
            TEST,
            Control.of("it is fixed", candidate -> Outcome.of(Verdict.INCONCLUSIVE, "no licence")));
    assertThat(result.ending()).isEqualTo(Ending.ORACLE_FAILED);
    assertThat(result.reason()).contains("a control could not run: no licence");
    assertThat(result.passesIf()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"INCONCLUSIVE", "SURVIVES"})
  void aRunWhoseControlBrokeGoesOnOnceThatIsMended(Verdict broken) {
    Journal journal = new Journal();
    Control down = Control.of("it is fixed", candidate -> Outcome.of(broken, "no licence"));
    assertThat(search(TEST, List.of(down), journal, Budget.DEFAULT).ending())
        .isEqualTo(Ending.ORACLE_FAILED);
    Search.Result resumed =
        search(
            TEST,
            List.of(NEEDS_MARK_2),
            new Journal(journal.attempts(), Map.of(), 0),
            Budget.DEFAULT);
    assertThat(resumed.ending()).isEqualTo(Ending.FIXPOINT);
    assertThat(text(resumed)).matches(PlantedBug::hasBug);
  }

  @Test
  void aSearchFromALaterStepRunsItsControlsEvenWithNoGain() {
    Program drifted = search(TEST).program();
    Candidate start =
        Candidate.of(
            new Proposal(drifted, "", List.of(), Tag.RELAX),
            Tag.RELAX,
            Submission.NO_EXPECTATION,
            true,
            List.of());
    Search.Result result =
        new Search(
                new Start(INPUT, start, BASELINE),
                TEST,
                new Journal(),
                options(List.of(NEEDS_MARK_2)),
                Budget.of(1, 0))
            .run();
    assertThat(result.ending()).isEqualTo(Ending.ORACLE_FAILED);
    assertThat(result.passesIf()).isEmpty();
  }

  /** Says that everything fails from one call up to another. */
  private static Oracle alwaysFailing(int from, int to) {
    AtomicInteger calls = new AtomicInteger();
    return Oracle.of(
        text -> (calls.incrementAndGet() >= from && calls.get() < to) || PlantedBug.hasBug(text));
  }

  @ParameterizedTest
  @ValueSource(ints = {12, 1000})
  void aTestThatStartsToFailOnEverythingEndsAtTheLastSoundStep(int budget) {
    Search.Result result =
        search(alwaysFailing(9, Integer.MAX_VALUE), List.of(), new Journal(), Budget.of(1, budget));
    assertThat(result.ending()).isEqualTo(Ending.ORACLE_FAILED);
    assertThat(result.reason()).contains("has broken");
    assertThat(text(result)).matches(PlantedBug::hasBug);
  }

  @Test
  void aTestThatFailsOnEverythingForAWhileCostsOnlyCalls() {
    Search.Result result = search(alwaysFailing(9, 18));
    assertThat(result.ending()).isEqualTo(Ending.FIXPOINT);
    assertThat(text(result)).matches(PlantedBug::hasBug);
    assertThat(result.program().ops()).hasSizeLessThan(10);
  }

  @Test
  void aStepAcceptedByAFlukeIsTakenBackWhenTheBudgetEndsTheRun() {
    Search.Result result = search(alwaysFailing(4, 5), List.of(), new Journal(), Budget.of(1, 4));
    assertThat(result.ending()).isEqualTo(Ending.BUDGET_SPENT);
    assertThat(text(result)).matches(PlantedBug::hasBug);
  }
}
