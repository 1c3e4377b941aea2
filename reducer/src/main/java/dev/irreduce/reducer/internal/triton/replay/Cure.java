package dev.irreduce.reducer.internal.triton.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.reducer.internal.io.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A change of Triton's options with which the kernel runs correctly. It is the search's control.
 *
 * @param condition completes the sentence "Passes if"
 */
record Cure(String condition, ObjectNode options) {
  /** The option that names a pass to leave out. Only our launcher knows it. */
  static final String WITHOUT_PASS = "without_pass";

  /**
   * Finds the first cure. The order goes from those that say most about the cause to those that say
   * least. Of several passes that cure it the last is taken, as the earlier ones mostly just make
   * the code on which that one goes wrong. A pass that runs several times counts at its first run.
   *
   * @param blamed the pass that the interpreter has found at fault, if any
   */
  static Optional<Cure> find(
      Subject subject, Launcher launcher, List<String> passes, Optional<String> blamed)
      throws InterruptedException {
    JsonNode options = subject.launch().options();
    List<Cure> cures = new ArrayList<>();
    blamed.map(Cure::without).ifPresent(cures::add);
    String ptxas = (options.path("ptx_options").asText("") + " -O0").strip();
    cures.add(new Cure("ptxas runs at -O0", Json.object().put("ptx_options", ptxas)));
    if (options.path("num_stages").asInt() != 1) {
      cures.add(new Cure("num_stages is 1", Json.object().put("num_stages", 1)));
    }
    List<String> byFirstRun = passes.stream().distinct().toList();
    for (int k = byFirstRun.size() - 1; k >= 0; k--) {
      cures.add(without(byFirstRun.get(k)));
    }
    IntStream.of(8, 4, 2, 1)
        .filter(warps -> warps != options.path("num_warps").asInt())
        .mapToObj(warps -> new Cure("num_warps is " + warps, Json.object().put("num_warps", warps)))
        .forEach(cures::add);

    Optional<String> usual = launcher.lower(subject.kernel(), options, passes.size());
    for (Cure cure : cures.stream().distinct().toList()) {
      // Most passes do nothing to any one kernel, and leaving those out needs no launch.
      boolean changesNothing =
          cure.options.has(WITHOUT_PASS)
              && usual.equals(
                  launcher.lower(
                      subject.kernel(), subject.optionsWith(cure.options), passes.size()));
      // It runs twice, as a flaky failure would make anything look like a cure.
      if (!changesNothing && cure.helps(subject, launcher) && cure.helps(subject, launcher)) {
        return Optional.of(cure);
      }
    }
    return Optional.empty();
  }

  private static Cure without(String pass) {
    return new Cure("the pass " + pass + " is left out", Json.object().put(WITHOUT_PASS, pass));
  }

  private boolean helps(Subject subject, Launcher launcher) throws InterruptedException {
    return subject.tryOn(launcher, options, Trial.PATIENCE).agrees();
  }
}
