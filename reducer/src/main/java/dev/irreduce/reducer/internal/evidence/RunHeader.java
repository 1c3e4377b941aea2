package dev.irreduce.reducer.internal.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.reducer.internal.search.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What a run was started with.
 *
 * @param fileName what the input, and so each candidate, is called
 * @param arguments the command line of {@code reduce} itself
 * @param command the oracle's command line
 * @param program the oracle's script or executable
 * @param versions of the tools involved, by name
 */
public record RunHeader(
    String fileName,
    List<String> arguments,
    String command,
    Path program,
    Map<String, String> versions) {
  /** Larger than this, an oracle is a compiler and not a script, and only its hash is kept. */
  private static final int SCRIPT_LIMIT = 1 << 20;

  private static final Pattern RELEVANT =
      Pattern.compile(
          "PATH|LD_LIBRARY_PATH|PYTHONPATH|LANG|LC_ALL|CUDA_VISIBLE_DEVICES|CUDA_HOME|HIP_VISIBLE_DEVICES|(A|UB|M|T|L)SAN_OPTIONS|(TRITON|MLIR|LLVM)_\\w+");
  private static final Pattern SECRET =
      Pattern.compile(".*(TOKEN|SECRET|PASSW|CREDENTIAL|KEY|AUTH|URL).*");

  /** The variables that may explain a result. Anything that could hold a secret is left out. */
  static Map<String, String> relevant(Map<String, String> environment) {
    Map<String, String> kept = new TreeMap<>(environment);
    kept.keySet()
        .removeIf(name -> !RELEVANT.matcher(name).matches() || SECRET.matcher(name).matches());
    return kept;
  }

  /**
   * Writes {@code run.json} and the oracle's text into a folder, and returns the former's bytes.
   */
  byte[] writeTo(Path folder, byte[] input) throws IOException {
    ObjectNode json =
        Json.object().put("format", RunFolder.FORMAT).put("started", Instant.now().toString());
    json.putObject("input").put("name", fileName).put("sha256", Hashes.of(input));
    ObjectNode oracle =
        json.putObject("oracle").put("command", command).put("program", program.toString());
    if (Files.isReadable(program)) {
      oracle.put("sha256", Hashes.of(program));
      if (Files.size(program) <= SCRIPT_LIMIT) {
        DurableFiles.replace(folder.resolve("oracle"), Files.readAllBytes(program));
      }
    }
    json.set("arguments", Json.array(arguments));
    json.put("directory", Path.of("").toAbsolutePath().toString());
    json.put("system", System.getProperty("os.name") + " " + System.getProperty("os.arch"));
    new TreeMap<>(versions).forEach(json.putObject("versions")::put);
    relevant(System.getenv()).forEach(json.putObject("environment")::put);
    byte[] bytes = (json.toPrettyString() + "\n").getBytes(UTF_8);
    DurableFiles.replace(folder.resolve("run.json"), bytes);
    return bytes;
  }
}
