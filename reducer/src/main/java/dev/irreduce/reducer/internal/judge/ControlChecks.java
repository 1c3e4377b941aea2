package dev.irreduce.reducer.internal.judge;

import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.reducer.Ending;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Holds a search to its controls, with few calls. Most results keep their cause, so at first the
 * controls are only run now and then. If they fail, a bisection finds the last step that passes
 * them, the search returns there, and from then on they are run on every candidate that shows the
 * failure.
 */
public final class ControlChecks {
  private final Judge judge;
  private final Calls calls;
  private List<Control> controls;
  private boolean onEveryStep;
  private int nextCheck;

  /** The call that last found the controls to pass, and the identity of the step that it ran on. */
  private @Nullable Attempt lastPass;

  private String passing = "";

  /**
   * The controls pass on the input.
   *
   * @param firstCheck they are run after this many candidates, and after each doubling of that
   */
  public ControlChecks(Judge judge, Calls calls, List<Control> controls, int firstCheck) {
    nextCheck = firstCheck;
    this.calls = calls;
    this.judge = judge;
    this.controls = controls;
  }

  public List<Control> all() {
    return controls;
  }

  /** Those that a candidate must pass before it is accepted. */
  public List<Control> forEachCandidate() {
    return onEveryStep ? controls : List.of();
  }

  /**
   * Tries a possible control on the programs that the search came from, and takes it on if it
   * passes.
   */
  public boolean adopt(Control control, List<Candidate> origins) {
    boolean passes =
        origins.stream()
            .allMatch(
                origin ->
                    control.appliesTo(origin.program())
                        && Control.passed(judge.probe(probe(origin, List.of(control))).outcome()));
    controls = passes ? List.of(control) : controls;
    return passes;
  }

  /** Drops a twin that has turned out to be of no use. */
  public void giveUp() {
    controls = List.of();
    onEveryStep = false;
    lastPass = null;
  }

  public Judge.Recheck checkIfDue() {
    if (onEveryStep || judge.asked() < nextCheck) {
      return Judge.Recheck.CONFIRMED;
    }
    nextCheck *= 2;
    return check();
  }

  /**
   * The call in which the controls passed on the best program, once {@link #check} has confirmed
   * it.
   */
  public Optional<Attempt> passOfTheBest() {
    return Optional.ofNullable(lastPass).filter(call -> passing.equals(judge.best().identity()));
  }

  /** Runs the controls on the best program. If they fail, returns to the last step that passes. */
  public Judge.Recheck check() {
    AcceptedSteps steps = judge.steps;
    if (controls.isEmpty() || passOfTheBest().isPresent() || passes(steps.best())) {
      return Judge.Recheck.CONFIRMED;
    }
    // A search may start from a later step than the input, so step 0 is tried like any other.
    int good = -1;
    int bad = steps.last();
    while (bad - good > 1) {
      int middle = (good + bad + 1) / 2;
      if (passes(steps.get(middle))) {
        good = middle;
      } else {
        bad = middle;
      }
    }
    if (good < 0) {
      throw broken("a control fails even on the program that the search started from");
    }
    onEveryStep = true;
    judge.backUp(good, "later steps fail a control, and this one passes");
    return Judge.Recheck.RESTART;
  }

  private boolean passes(Candidate step) {
    if (!controls.stream().allMatch(control -> control.appliesTo(step.program()))) {
      return false;
    }
    Attempt call = judge.insistOn(probe(step, controls));
    if (call.outcome().verdict() == Verdict.INCONCLUSIVE) {
      throw broken(call.outcome().signature());
    }
    if (Control.passed(call.outcome())) {
      lastPass = call;
      passing = step.identity();
    }
    return Control.passed(call.outcome());
  }

  /** Voids the answers of a control that has broken, so that a resumed run asks it again. */
  private Stop broken(String reason) {
    calls.voidLatestRejections();
    return new Stop(Ending.ORACLE_FAILED, reason);
  }

  private static Candidate probe(Candidate step, List<Control> checked) {
    String conditions = checked.stream().map(Control::condition).collect(joining(", and if "));
    return step.asProbe("control", "it passes if " + conditions).checking(checked);
  }
}
