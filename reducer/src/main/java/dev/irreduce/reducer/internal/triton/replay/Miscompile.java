package dev.irreduce.reducer.internal.triton.replay;

import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.triton.eval.KernelLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A launch that the GPU runs wrongly, and all that a replay of it needs. The run folder keeps it.
 *
 * @param launch fits the kernel that the reduction starts from
 */
record Miscompile(KernelLaunch launch, Findings findings) {
  static final String HEADING = "// The hash of this kernel's launch is ";
  private static final String FOLDER = "launch";
  private static final String FINDINGS = "findings.json";

  /**
   * What was found out before the search.
   *
   * @param blame a sentence that names the pass at fault, if the interpreter can tell it
   */
  record Findings(
      CapturedLaunch.Script script, Symptom symptom, Optional<Cure> cure, Optional<String> blame) {
    /** Whose fault it is, in a few sentences. */
    String describe() {
      return "Kernel %s is miscompiled: %s. ".formatted(script.kernel(), symptom.words)
          + cure.map(found -> "It runs correctly if " + found.condition() + ".")
              .orElse("No change of Triton's options or passes cures it.")
          + blame.map(sentence -> " " + sentence).orElse("");
    }
  }

  /** Reads the one of a run, if that replays a launch. */
  static Optional<Miscompile> in(Path runFolder) throws IOException {
    Path folder = runFolder.resolve(FOLDER);
    return Files.exists(folder)
        ? Optional.of(
            new Miscompile(
                KernelLaunch.read(folder.resolve(CapturedLaunch.LAUNCH)),
                Json.read(folder.resolve(FINDINGS), Findings.class)))
        : Optional.empty();
  }

  void saveIn(Path runFolder) throws IOException {
    Path folder = Files.createDirectories(runFolder.resolve(FOLDER));
    launch.write(folder.resolve(CapturedLaunch.LAUNCH));
    DurableFiles.replace(folder.resolve(FINDINGS), Json.pretty(findings));
  }

  /**
   * The first line of the kernel that the reduction starts from. As it holds a hash of the launch,
   * the run's records of its input cover the launch too.
   */
  String heading() {
    StringBuilder all = new StringBuilder(Json.line(findings));
    all.append(launch.grid()).append(launch.options()).append(Json.line(launch.arguments()));
    new TreeMap<>(launch.storages()).values().forEach(bytes -> all.append(Hashes.of(bytes)));
    return HEADING + Hashes.of(all.toString()) + "\n";
  }
}
