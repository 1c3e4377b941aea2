package dev.irreduce.reducer.internal.triton.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.parser.Problem;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.eval.Evaluated;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.triton.eval.KernelLaunch;
import dev.irreduce.reducer.internal.triton.eval.KernelRun;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * A kernel with its launch, and what the interpreter makes of the two.
 *
 * @param launch has the kernel's arguments, in order
 */
record Subject(Program kernel, KernelLaunch launch, KernelRun expected) {
  /** Interprets every program of the grid. */
  static Subject of(Program kernel, KernelLaunch launch) throws InterruptedException {
    return new Subject(kernel, launch, KernelRun.of(kernel, launch));
  }

  /** Interprets some programs of the grid. Only what those write can then be compared. */
  static Subject ofPrograms(Program kernel, KernelLaunch launch, List<Integer> programs)
      throws InterruptedException {
    KernelRun.Settings settings =
        KernelRun.Settings.DEFAULT.withPrograms(programs.stream().sorted().toList());
    return new Subject(kernel, launch, KernelRun.of(kernel, launch, settings));
  }

  /** Launches it, with some options changed. The interpreter's run must be one that judges. */
  Trial tryOn(Launcher launcher, ObjectNode changes, Duration patience)
      throws InterruptedException {
    KernelLaunch changed =
        new KernelLaunch(
            launch.grid(), optionsWith(changes), launch.arguments(), launch.storages());
    return Trial.of(launcher.launch(kernel, changed, patience), expected);
  }

  Trial tryOn(Launcher launcher) throws InterruptedException {
    return tryOn(launcher, Json.object(), Trial.PATIENCE);
  }

  JsonNode optionsWith(ObjectNode changes) {
    return launch.options().<ObjectNode>deepCopy().setAll(changes);
  }

  /** Why the interpreter's run is no reference. There must be such a reason. */
  Problem obstacle() {
    Evaluated ended = expected.evaluation();
    return ended.undetermined().orElseGet(() -> ended.problems().get(0));
  }

  /** The elements that the kernel writes. */
  Stream<KernelRun.Written> written() {
    return expected.writtenStorages().stream().flatMap(expected::written);
  }

  /** Whether it writes an element for which some values are wrong. */
  boolean writesKnownValue() {
    return written().anyMatch(element -> Double.isFinite(element.allowed()));
  }
}
