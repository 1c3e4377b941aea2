package dev.irreduce.reducer.internal.evidence;

import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.io.JsonLines;
import dev.irreduce.reducer.internal.judge.Attempt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The result of checking a run's hash chain and each step's IR.
 *
 * @param sound the steps before the first fault
 */
public record Chain(List<Step> sound, Optional<Fault> fault) {
  /** The first step that is not as it was written. */
  public record Fault(int step, String reason) {
    @Override
    public String toString() {
      return "step " + step + " was altered: " + reason;
    }
  }

  /** Checks a folder that has a header. */
  public static Chain check(Path folder) throws IOException {
    History history = History.read(folder.resolve(Run.ATTEMPTS));
    List<Attempt> kept = history.attempts().stream().filter(Attempt::kept).toList();
    List<String> lines = JsonLines.read(folder.resolve(Run.STEPS));
    List<Step> sound = new ArrayList<>();
    String previous = Hashes.of(folder.resolve(Run.HEADER));
    for (String line : lines) {
      if (!Step.isSealed(line)) {
        return broken(sound, "its line in " + Run.STEPS + " does not match its hash");
      }
      Step step;
      try {
        step = Json.parse(line, Step.class);
      } catch (IllegalArgumentException e) {
        return broken(sound, "its line in " + Run.STEPS + " is damaged: " + e.getMessage());
      }
      boolean mayBeGone = step.isTransient() && sound.size() < lines.size() - 1;
      String fault = linkFault(step, sound, previous);
      fault = fault.isEmpty() ? fileFault(folder, step.file(), step.result(), mayBeGone) : fault;
      if (fault.isEmpty() && !step.expectation().isEmpty()) {
        fault = fileFault(folder, step.expectationFile(), step.expectation(), mayBeGone);
      }
      if (!fault.isEmpty()) {
        return broken(sound, fault);
      }
      sound.add(step);
      previous = Hashes.of(line);
    }
    if (history.damagedLines() > 0) {
      // Only rejections may be lost. The file is read again, as a live run may have gone on.
      Set<Integer> calls =
          History.read(folder.resolve(Run.ATTEMPTS)).attempts().stream()
              .map(Attempt::call)
              .collect(Collectors.toSet());
      for (Step step : sound) {
        if (step.number() > 0 && !calls.contains(step.call())) {
          return broken(
              sound.subList(0, step.number()), "its line in " + Run.ATTEMPTS + " is damaged");
        }
      }
    }
    // A run that was killed may have judged one step that it has not written.
    int lastCall = sound.isEmpty() ? -1 : sound.get(sound.size() - 1).call();
    long unwritten = kept.stream().filter(attempt -> attempt.call() > lastCall).count();
    return unwritten > (Files.exists(folder.resolve(Conclusion.FILE)) ? 0 : 1)
        ? broken(sound, "it is in " + Run.ATTEMPTS + ", but gone from " + Run.STEPS)
        : new Chain(List.copyOf(sound), Optional.empty());
  }

  private static String linkFault(Step step, List<Step> before, String previous) {
    if (step.number() != before.size()) {
      return "step " + step.number() + " stands in its place";
    }
    if (!step.previous().equals(previous)) {
      return before.isEmpty()
          ? Run.HEADER + " is not the one that it was made with"
          : "it does not follow from the step before";
    }
    return before.isEmpty() || step.parent().equals(before.get(before.size() - 1).result())
        ? ""
        : "its parent is not the step before";
  }

  static String fileFault(Path folder, String name, String hash, boolean mayBeGone)
      throws IOException {
    Path file = folder.resolve(name);
    if (!Files.isRegularFile(file)) {
      return mayBeGone ? "" : name + " is missing";
    }
    return Hashes.of(file).equals(hash) ? "" : name + " does not match its hash";
  }

  private static Chain broken(List<Step> sound, String reason) {
    return new Chain(List.copyOf(sound), Optional.of(new Fault(sound.size(), reason)));
  }
}
