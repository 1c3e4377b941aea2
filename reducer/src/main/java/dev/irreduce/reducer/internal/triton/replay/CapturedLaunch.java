package dev.irreduce.reducer.internal.triton.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.triton.eval.KernelLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The folder in which triton_capture.py has recorded one launch. */
record CapturedLaunch(Path folder, Script script) {
  static final String LAUNCH = "launch.json";
  static final String KERNEL = "kernel.ttir";

  /**
   * How the script had set Triton up.
   *
   * @param python the interpreter's path
   * @param target the back end, the architecture and the size of a warp
   * @param patches the modules that have changed Triton, each with its folder
   * @param override where the script takes other IR for the kernel from, or empty
   */
  record Script(
      String kernel,
      String python,
      JsonNode target,
      Map<String, String> variables,
      Map<String, String> patches,
      String override) {
    /** Triton as {@code --triton-compile} finds it, for a target such as {@code sm90}. */
    static Script plain(String kernel, String target) {
      ArrayNode parts = Json.object().arrayNode();
      if (target.startsWith("sm")) {
        parts.add("cuda").add(Integer.parseInt(target.substring(2))).add(32);
      } else {
        parts.add("hip").add(target).add(target.length() == "gfx942".length() ? 64 : 32);
      }
      return new Script(kernel, Triton.interpreter(), parts, Map.of(), Map.of(), "");
    }
  }

  /** The launches of a capture in their order, but with those that an autotuner timed last. */
  static List<CapturedLaunch> allIn(Path capture) throws IOException {
    List<CapturedLaunch> all = new ArrayList<>();
    try (Stream<Path> folders = Files.list(capture)) {
      for (Path folder : folders.sorted().toList()) {
        if (Files.exists(folder.resolve(LAUNCH))) {
          all.add(
              new CapturedLaunch(folder, Json.read(folder.resolve("script.json"), Script.class)));
        }
      }
    }
    return all;
  }

  Source kernel() throws IOException {
    return Source.of(script.kernel() + ".ttir", Files.readAllBytes(folder.resolve(KERNEL)));
  }

  KernelLaunch launch() throws IOException {
    return KernelLaunch.read(folder.resolve(LAUNCH));
  }

  /** What the launch did in the script. It counts as broken if the script ended meanwhile. */
  Launcher.Launched outcome(KernelLaunch launch) throws IOException {
    for (Launcher.End end : List.of(Launcher.End.FAULT, Launcher.End.HANG)) {
      Path message = folder.resolve(Text.label(end));
      if (Files.exists(message)) {
        return new Launcher.Launched(end, Files.readString(message), Map.of());
      }
    }
    Map<String, byte[]> left = new HashMap<>();
    for (Map.Entry<String, byte[]> storage : launch.storages().entrySet()) {
      Path file = folder.resolve("after").resolve(storage.getKey());
      if (!Files.exists(file) || Files.size(file) != storage.getValue().length) {
        return new Launcher.Launched(Launcher.End.BROKEN, "its end was not recorded", Map.of());
      }
      left.put(storage.getKey(), Files.readAllBytes(file));
    }
    return new Launcher.Launched(Launcher.End.RAN, "", left);
  }
}
