package dev.irreduce.reducer.internal.triton.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.parser.Problem;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Evaluation;
import dev.irreduce.reducer.internal.triton.eval.KernelLaunch;
import dev.irreduce.reducer.internal.triton.eval.KernelRun;
import dev.irreduce.reducer.internal.triton.eval.PassBlame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds out whose fault a script's failure is. It holds each captured launch against the
 * interpreter, and replays those that disagree.
 */
final class Diagnosis {
  /** About how many steps the interpreter may take for all launches together. */
  private static final long STEPS = 100_000_000;

  /** How many programs of a grid are tried alone, to find one that shows the failure. */
  private static final int PROGRAMS_TRIED = 8;

  private static final Pattern FILE_AND_LINE = Pattern.compile("\"([^\"]*)\"(:\\d+:\\d+)");

  private final FactTable facts;
  private final Optional<Program> given;
  private final Launchers launchers;

  /** Why launches could not be judged or replayed. */
  private final List<String> doubts = new ArrayList<>();

  /** Faults that lie in the user's own code. */
  private final List<String> faults = new ArrayList<>();

  private int agreeing;
  private boolean sampled;

  /** Gives a launcher that is set up as the script was. */
  interface Launchers {
    Launcher of(CapturedLaunch.Script script)
        throws IOException, OracleException, InterruptedException;
  }

  /** A miscompile, and the kernel to reduce, whose arguments are marked. */
  record Found(Program kernel, Miscompile miscompile) {}

  /** A given program takes the place of the script's own kernel, unless it is TTGIR. */
  Diagnosis(FactTable facts, Optional<Program> given, Launchers launchers) {
    this.facts = facts;
    this.given = given;
    this.launchers = launchers;
  }

  /** The first launch that is miscompiled. If there is none, {@link #verdict} says what else. */
  Optional<Found> search(List<CapturedLaunch> launches)
      throws IOException, OracleException, InterruptedException {
    for (CapturedLaunch captured : launches) {
      Optional<Found> found = examine(captured, STEPS / launches.size());
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  void doubt(String reason) {
    doubts.add(reason);
  }

  /** Whose fault it is, or why that is not known, when no miscompile was found. */
  String verdict() {
    if (!faults.isEmpty()) {
      return faults.get(0);
    }
    String agreement =
        "the GPU agrees with the interpreter on "
            + (agreeing == 1 ? "1 launch" : agreeing + " launches")
            + (sampled ? " (in a sample of the programs)" : "");
    if (!doubts.isEmpty()) {
      return "whose fault it is cannot be told: "
          + (agreeing > 0 ? agreement + ", but " : "")
          + doubts.get(0);
    }
    return "this is no miscompile: "
        + agreement
        + ", so any fault lies in the script, the kernel or Triton's front end";
  }

  private Optional<Found> examine(CapturedLaunch captured, long steps)
      throws IOException, OracleException, InterruptedException {
    CapturedLaunch.Script script = captured.script();
    String name = "kernel " + script.kernel();
    Program own = Program.read(captured.kernel(), facts);
    Optional<Program> ttir = given.filter(input -> !isGpuIr(input));
    Program kernel = ttir.orElse(own);
    KernelLaunch launch = captured.launch();
    if (!KernelLaunch.parameterTypes(kernel).equals(KernelLaunch.parameterTypes(own))) {
      doubt("the script launches " + name + " with other arguments than the input has");
      return Optional.empty();
    }
    List<Integer> programs = affordable(kernel, launch, steps);
    Subject all = Subject.ofPrograms(kernel, launch, programs);
    while (all.expected().evaluation().status() == Evaluation.Status.OVER_LIMIT
        && programs.size() > 1) {
      programs = programs.subList(0, (programs.size() + 7) / 8);
      all = Subject.ofPrograms(kernel, launch, programs);
    }
    boolean whole = programs.size() == launch.programCount();
    if (!all.expected().judges()) {
      if (all.expected().isUndefined()) {
        faults.add(
            "the fault lies in %s, which has undefined behaviour: %s"
                .formatted(name, place(kernel, all.obstacle())));
      } else {
        doubt("the interpreter cannot judge " + name + ": " + place(kernel, all.obstacle()));
      }
      return Optional.empty();
    }
    // What the script's launch left says nothing about another kernel than its own.
    Trial seen =
        ttir.isEmpty()
            ? Trial.of(captured.outcome(launch), all.expected())
            : all.tryOn(launchers.of(script));
    if (seen.agrees()) {
      agreeing++;
      sampled |= !whole;
      if (given.isPresent() && ttir.isEmpty()) {
        examineGpuIr(given.orElseThrow(), all);
      }
      return Optional.empty();
    }
    Launcher launcher = launchers.of(script);
    Stream<Integer> wrong = seen.mismatch().stream().flatMap(found -> found.programs().stream());
    String lastAnswer = "";
    boolean replayAgrees = false;
    List<Integer> alone =
        Stream.concat(wrong, programs.stream()).distinct().limit(PROGRAMS_TRIED).toList();
    for (int k = 0; k < alone.size() + (whole ? 1 : 0); k++) {
      Subject subject = k < alone.size() ? OneProgram.of(kernel, launch, alone.get(k)) : all;
      if (subject.expected().judges()) {
        Trial trial = subject.tryOn(launcher);
        // The whole grid may show another symptom, as a wild access depends on what lies there.
        if (trial.symptom().isPresent()
            && (k == alone.size()
                || !whole
                || seen.symptom().isEmpty()
                || trial.symptom().equals(seen.symptom()))) {
          return Optional.of(explain(subject, trial.symptom().orElseThrow(), script, launcher));
        }
        replayAgrees = trial.agrees();
        lastAnswer = replayAgrees ? "it runs correctly" : trial.detail();
      }
    }
    if (replayAgrees && !script.override().isEmpty()) {
      faults.add(
          ("this is no miscompile: the GPU agrees with the interpreter on %s as Triton compiles it,"
                  + " so the fault lies in the IR that the script takes from %s")
              .formatted(name, script.override()));
    } else {
      doubt(
          "%s disagrees with the interpreter in the script (%s), but not when it is replayed (%s)"
              .formatted(name, seen.detail(), lastAnswer));
    }
    return Optional.empty();
  }

  static boolean isGpuIr(Program input) {
    return Triton.isGpuIr(input.source().name(), input.source().raw());
  }

  /** TTGIR is not replayed, but the interpreter can often tell that it differs from the kernel. */
  private void examineGpuIr(Program input, Subject own) throws InterruptedException {
    PassBlame.Check check = PassBlame.Check.of(own.expected(), input);
    if (check.disagrees()) {
      faults.add(
          ("this is no miscompile: the GPU runs the script's own kernel correctly, and the fault"
                  + " lies in the kernel in %s, which computes something else: %s")
              .formatted(input.source().name(), check.finding()));
    }
  }

  /** As many programs as fit in so many steps, spread over the grid from both of its ends. */
  private static List<Integer> affordable(Program kernel, KernelLaunch launch, long steps)
      throws InterruptedException {
    int count = launch.programCount();
    KernelRun first = Subject.ofPrograms(kernel, launch, List.of(0)).expected();
    int fit = (int) Math.max(1, Math.min(count, steps / (first.evaluation().steps() + 1)));
    return IntStream.range(0, fit)
        .map(k -> k % 2 == 0 ? k / 2 : fit - 1 - k / 2)
        .mapToObj(k -> (int) ((long) k * (count - 1) / Math.max(1, fit - 1)))
        .toList();
  }

  static Found explain(
      Subject subject, Symptom symptom, CapturedLaunch.Script script, Launcher launcher)
      throws IOException, InterruptedException {
    JsonNode options = subject.launch().options();
    List<String> passes = launcher.passes(subject.kernel(), options);
    Optional<PassBlame> blame =
        PassBlame.find(
            subject.expected(), passes, count -> launcher.lower(subject.kernel(), options, count));
    Optional<Cure> cure = Cure.find(subject, launcher, passes, blame.map(PassBlame::pass));
    return new Found(
        subject.launch().mark(subject.kernel()),
        new Miscompile(
            subject.launch(),
            new Miscompile.Findings(script, symptom, cure, blame.map(PassBlame::describe))));
  }

  /** A problem, at the place in the Python source that its op came from if that is known. */
  private static String place(Program kernel, Problem problem) {
    Optional<String> source =
        kernel
            .opAt(kernel.source().offset(problem.line(), problem.column()))
            .flatMap(Op::location)
            .map(new Types(kernel)::expanded)
            .flatMap(text -> FILE_AND_LINE.matcher(text).results().findFirst())
            .map(found -> found.group(1) + found.group(2));
    return source
        .map(place -> place + ": " + problem.message() + "\n" + problem.excerpt())
        .orElse(problem.toString());
  }
}
