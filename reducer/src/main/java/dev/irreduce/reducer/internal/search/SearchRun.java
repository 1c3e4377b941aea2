package dev.irreduce.reducer.internal.search;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.Rate;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.internal.judge.AlwaysFailing;
import dev.irreduce.reducer.internal.judge.Answer;
import dev.irreduce.reducer.internal.judge.Calls;
import dev.irreduce.reducer.internal.judge.Candidate;
import dev.irreduce.reducer.internal.judge.Control;
import dev.irreduce.reducer.internal.judge.ControlChecks;
import dev.irreduce.reducer.internal.judge.Judge;
import dev.irreduce.reducer.internal.judge.Outages;
import dev.irreduce.reducer.internal.judge.Stop;
import dev.irreduce.reducer.internal.judge.Workers;
import dev.irreduce.reducer.internal.stage.Explanation;
import dev.irreduce.reducer.internal.stage.SearchState;
import dev.irreduce.reducer.internal.stage.Stage;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The search from its start until it has a confirmed result. After an outage a new one begins,
 * which retraces the journal up to the last answer that can be trusted.
 */
final class SearchRun {
  /** How often a flaky failure may send the search back before it gives up. */
  private static final int MOST_RESTARTS = 6;

  private static final int FIRST_CONTROL_CHECK = 16;

  /** A step that is invalid is rarer than one that loses the cause. */
  private static final int FIRST_VALIDITY_CHECK = 32;

  private final Search search;
  private final Calls calls;
  final Judge judge;
  private final Lookahead lookahead;
  private final AlwaysFailing alwaysFailing;
  private final ControlChecks controls;
  private final ControlChecks validity;
  private SearchState state;
  private boolean seeksControl;

  /** The result that a twin turned down, to return to if that twin proves to be an accident. */
  private @Nullable Drifted drifted;

  private record Drifted(Candidate result, Outcome outcome, int calls) {}

  SearchRun(Search search, Calls calls, Workers workers, Outages outages) {
    this.search = search;
    this.calls = calls;
    Oracle oracle = search.oracle;
    Rate rate = oracle instanceof Calibrated calibrated ? calibrated.rate() : Rate.ONCE;
    judge =
        new Judge(
            search.start.candidate(),
            search.start.outcome(),
            rate,
            calls,
            outages,
            search.options.leastRate());
    lookahead = new Lookahead(judge, calls, workers, search.budget.jobs());
    alwaysFailing =
        new AlwaysFailing(
            judge,
            calls,
            outages,
            oracle instanceof Calibrated calibrated && calibrated.passesOnEmptyModule());
    controls = new ControlChecks(judge, calls, search.options.cause().given(), FIRST_CONTROL_CHECK);
    validity = new ControlChecks(judge, calls, search.validity, FIRST_VALIDITY_CHECK);
    seeksControl = search.options.cause().seeksTwin();
    state = search.stateAt(judge.best(), List.of());
  }

  /** Runs the stages until their result is confirmed. Returns false if the oracle has an outage. */
  boolean reduce() {
    judge.measureRate();
    while (true) {
      if (judge.restarts() >= MOST_RESTARTS) {
        throw new Stop(
            Ending.BUDGET_SPENT, "the search had to go back " + MOST_RESTARTS + " times");
      }
      Judge.Recheck found = runStages();
      lookahead.forget();
      found = found.then(this::confirm).then(this::seekControl);
      if (found != Judge.Recheck.RESTART) {
        return found == Judge.Recheck.CONFIRMED;
      }
      SearchState old = state;
      List<Control> guards =
          Stream.concat(validity.forEachCandidate().stream(), controls.forEachCandidate().stream())
              .toList();
      state = search.stateAt(judge.best(), guards);
      if (!guards.isEmpty()) {
        state.keepSuspectsOf(old);
      }
    }
  }

  /** The one loop: a stage proposes, the judge asks and records, and the stage hears the answer. */
  private Judge.Recheck runStages() {
    Stage.Move move = search.plan.next(state).orElse(null);
    while (move != null) {
      Answer answer = state.refusal(move.proposal()).orElse(null);
      if (answer == null) {
        Candidate candidate = state.candidateFor(requireNonNull(move.proposal()));
        lookahead.asking(state, move, candidate);
        answer = judge.ask(candidate, lookahead::fillIdleJobs);
        lookahead.heard(answer);
        alwaysFailing.heard(candidate, answer);
        state.hear(candidate, answer);
      }
      Judge.Recheck found =
          judge
              .recheckIfDue()
              .then(alwaysFailing::checkIfDue)
              .then(validity::checkIfDue)
              .then(controls::checkIfDue)
              .then(this::dropAccidentalTwin);
      if (found != Judge.Recheck.CONFIRMED) {
        return found;
      }
      move = move.then().apply(answer, state).next(state).orElse(null);
    }
    return Judge.Recheck.CONFIRMED;
  }

  /**
   * What every ending must show: the test can still pass, the result fails and is valid, and the
   * controls pass.
   */
  private Judge.Recheck confirm() {
    return alwaysFailing.check().then(judge::confirm).then(validity::check).then(controls::check);
  }

  /** Confirms the best result of a search whose budget is spent. Returns false on an outage. */
  boolean confirmAfterBudget() {
    lookahead.forget();
    calls.leaveBudget(search.start.outcome().time());
    // Calibration has just checked the input, so that needs no more calls unless the test broke
    // since.
    boolean isTheInput =
        judge.best().program().source().raw().equals(search.start.input().source().raw())
            && judge.best().command().isEmpty();
    Judge.Recheck found =
        isTheInput && !alwaysFailing.hasSeenABreak()
            ? Judge.Recheck.CONFIRMED
            : Judge.Recheck.RESTART;
    while (found == Judge.Recheck.RESTART) {
      found = confirm();
    }
    return found != Judge.Recheck.OUTAGE;
  }

  private Judge.Recheck seekControl() {
    // A flaky failure would make any variant look like a cure.
    if (!seeksControl || !judge.rate().isSteady()) {
      return Judge.Recheck.CONFIRMED;
    }
    seeksControl = false;
    Drifted result = new Drifted(judge.best(), judge.bestOutcome(), judge.asked());
    // A search that starts from a later step needs a control that passes both there and on the
    // input.
    Start start = search.start;
    List<Candidate> origins =
        start.candidate().program().equals(start.input())
            ? List.of(start.candidate())
            : List.of(Candidate.input(start.input()), start.candidate());
    for (Control option :
        ControlSearch.options(search.start, state, search.oracle, search.options.cause())) {
      if (controls.adopt(option, origins)) {
        Judge.Recheck found = controls.check();
        drifted = found == Judge.Recheck.RESTART ? result : null;
        return found;
      }
    }
    return Judge.Recheck.CONFIRMED;
  }

  /**
   * A twin may cure the input by accident, for example by making the failing code dead. It then
   * holds on to much that the failure does not need. So it is dropped if, after as many calls as
   * the first result took, the program is still far larger than that.
   */
  private Judge.Recheck dropAccidentalTwin() {
    Drifted first = drifted;
    if (first == null
        || judge.asked() < 2 * first.calls() + 8
        || judge.best().program().ops().size() <= 2 * first.result().program().ops().size() + 8) {
      return Judge.Recheck.CONFIRMED;
    }
    drifted = null;
    search.warnings.add(
        "the input passes if "
            + controls.all().get(0).condition()
            + ", but keeping to that kept the program large, so the cause is not checked");
    controls.giveUp();
    judge.jumpTo(
        first.result(),
        first.outcome(),
        "the twin was an accident, so the result without it stands");
    return Judge.Recheck.RESTART;
  }

  /**
   * The conditions of the controls, which {@link #confirm} has seen to pass on the best program.
   */
  List<String> passesIf() {
    return controls.all().stream().map(Control::condition).toList();
  }

  /**
   * Why each op had to stay, if the stages finished. The passing variant is the twin, if there is
   * one.
   */
  Explanation explanation(boolean finished) {
    Program best = judge.best().program();
    Explanation probes = finished ? state.explanation() : Explanation.NONE;
    Optional<Explanation.Passing> twin =
        controls
            .passOfTheBest()
            .flatMap(
                call ->
                    controls
                        .all()
                        .get(0)
                        .variant()
                        .apply(best)
                        .filter(text -> !text.raw().equals(best.source().raw()))
                        .map(
                            text ->
                                new Explanation.Passing(Program.read(text, best.facts()), call)));
    return new Explanation(probes.witnesses(), twin.or(probes::passing));
  }
}
