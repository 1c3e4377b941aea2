package dev.irreduce.reducer.internal.evidence;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.Calibration;
import dev.irreduce.oracles.internal.oracle.RetryPolicy;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.reducer.Verification;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.judge.Control;
import dev.irreduce.reducer.internal.spec.TestOracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What came of checking a run.
 *
 * @param steps how many are as they were written
 * @param rerun how many of those the oracle was run on, and accepted
 * @param faultyStep the first that was altered or no longer holds
 */
public record Audit(Path folder, int steps, int rerun, OptionalInt faultyStep, String message)
    implements Verification {

  /** Checks the chain, the IR and the files of the reproducer, and runs nothing. */
  public static Audit ofChain(Path folder) throws IOException {
    Chain chain = Chain.check(folder);
    if (chain.fault().isPresent()) {
      Chain.Fault fault = chain.fault().orElseThrow();
      return new Audit(
          folder, chain.sound().size(), 0, OptionalInt.of(fault.step()), fault.toString());
    }
    InputErrors.require(!chain.sound().isEmpty(), folder + ": the run has no steps yet");
    Run run = Run.read(folder).upTo(chain.sound().size());
    Audit sound = of(run, 0);
    return ReproducerFiles.fault(run).map(sound::failing).orElse(sound);
  }

  /** The same audit, with a fault that concerns the result. */
  private Audit failing(String fault) {
    return new Audit(folder, steps, rerun, OptionalInt.of(steps - 1), fault);
  }

  @Override
  public String summary() {
    return Text.oneLine(folder + ": " + message) + "\n";
  }

  @Override
  public String json() {
    ObjectNode line =
        Json.object()
            .put("ok", faultyStep.isEmpty())
            .put("steps", steps)
            .put("rerun", rerun)
            .put("message", message);
    faultyStep.ifPresent(step -> line.put("step", step));
    return line + "\n";
  }

  /** A run whose chain is sound, and on which the oracle accepted this many steps again. */
  private static Audit of(Run run, int rerun) {
    long hashOnly = run.steps().stream().filter(step -> !run.holds(step)).count();
    return new Audit(
        run.folder(),
        run.steps().size(),
        rerun,
        OptionalInt.empty(),
        "verified: the chain of "
            + run.steps().size()
            + " steps is intact"
            + (hashOnly == 0 ? "" : " (" + hashOnly + " kept as a hash only)")
            + run.history().damage().map(damage -> " (" + damage + ")").orElse("")
            + (rerun == 0
                ? "; the test was not run"
                : ", and the failure shows on " + (rerun == 1 ? "the last" : rerun + " of them")));
  }

  /** Runs the oracle on the steps of a run whose chain is sound. */
  public static Audit rerun(Run run, Calibrated oracle, boolean lastAlone, Consumer<String> notes)
      throws IOException, InterruptedException {
    int tries =
        RetryPolicy.forARecordedStep(run.conclusion().map(Conclusion::rate).orElse(oracle.rate()));
    int held = 0;
    for (Step step : lastAlone ? List.of(run.best()) : standing(run)) {
      if (!run.holds(step)) {
        continue;
      }
      Submission candidate = run.submission(step);
      Outcome outcome =
          RetryPolicy.untilItShows(tries, () -> oracle.assumingValid().judge(candidate));
      String said = Text.label(outcome.verdict()) + " (" + outcome.signature() + ")";
      if (!outcome.holds()) {
        return new Audit(
            run.folder(),
            run.steps().size(),
            held,
            OptionalInt.of(step.number()),
            "step "
                + step.number()
                + (outcome.verdict() == Verdict.INCONCLUSIVE
                    ? " could not be run: "
                    : " no longer holds: ")
                + said);
      }
      notes.accept("step " + step.number() + ": " + said);
      held++;
    }
    return of(run, held);
  }

  /**
   * Adds the other checks that every ending makes: an empty module does not fail, the result is
   * valid and passes the controls, and the test is the same.
   *
   * @param change says which of the test's files has changed, if one has
   */
  public Audit withEnding(Run run, TestOracles oracles, Optional<String> change)
      throws IOException, InterruptedException {
    Calibrated oracle = oracles.oracle();
    Submission result = run.submission(run.best());
    Submission empty =
        new Submission(
            Calibration.EMPTY.bytes(),
            Tag.OBSERVE,
            Submission.NO_EXPECTATION,
            true,
            result.command());
    if (oracle.passesOnEmptyModule() && oracle.judge(empty).holds()) {
      return failing(
          "the test fails even on an empty module, so it has broken or accepts anything");
    }
    Oracle validity = oracle.validityCheck().orElse(null);
    Outcome valid = validity == null ? null : validity.judge(result);
    if (valid != null && !Control.passed(valid)) {
      return failing("the result is not known to be valid (" + valid.signature() + ")");
    }
    Map<String, RetryPolicy.Try> controls = controlsOf(run, oracles, result);
    for (Map.Entry<String, RetryPolicy.Try> control : controls.entrySet()) {
      Outcome outcome = control.getValue().run();
      if (!Control.passed(outcome)) {
        return failing(
            (outcome.verdict() == Verdict.INCONCLUSIVE
                    ? "a control could not be run"
                    : "a control fails")
                + ": the result must pass if "
                + control.getKey()
                + " ("
                + outcome.signature()
                + ")");
      }
    }
    String passes =
        controls.isEmpty()
            ? ""
            : "; the result passes if " + String.join(", and if ", controls.keySet());
    return change
        .map(this::failing)
        .orElse(new Audit(folder, steps, rerun, faultyStep, message + passes));
  }

  /**
   * The call of each control on the result, by its condition. Those that the run found are
   * included.
   */
  private static Map<String, RetryPolicy.Try> controlsOf(
      Run run, TestOracles oracles, Submission result) throws IOException {
    Optional<Conclusion> end = run.conclusion();
    List<String> found = end.map(Conclusion::passesIf).orElse(List.of());
    Map<String, RetryPolicy.Try> calls = new LinkedHashMap<>();
    Stream.concat(
            oracles.controls().stream(),
            oracles.alternatives().stream().filter(other -> found.contains(other.condition())))
        .forEach(control -> calls.put(control.condition(), () -> control.oracle().judge(result)));
    Optional<String> twin = end.flatMap(Conclusion::twin);
    if (twin.isPresent()) {
      byte[] text = Files.readAllBytes(run.folder().resolve(Conclusion.passingFile(run.header())));
      Submission variant =
          new Submission(
              text, result.tag(), result.expectation(), result.isDescribed(), result.command());
      calls.put(twin.orElseThrow(), () -> oracles.oracle().judge(variant));
    }
    return calls;
  }

  /** The steps that lead to the result, without those that the run itself went back from. */
  private static List<Step> standing(Run run) {
    List<Step> steps = new ArrayList<>();
    for (Step step : run.steps()) {
      int earlier =
          steps.stream()
              .map(each -> each.result() + each.command())
              .toList()
              .indexOf(step.result() + step.command());
      steps.subList(earlier < 0 ? steps.size() : earlier, steps.size()).clear();
      steps.add(step);
    }
    return steps;
  }
}
