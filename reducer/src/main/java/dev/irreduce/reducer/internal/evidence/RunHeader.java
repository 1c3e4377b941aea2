package dev.irreduce.reducer.internal.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What a run was started with: {@code run.json}.
 *
 * @param arguments the command line of {@code reduce} itself; none if a program started the run
 * @param directory where that was typed
 * @param output absolute, unless it lies in the run folder
 * @param options a hash of the options that decide the result
 * @param versions of the tools involved, by name
 */
public record RunHeader(
    Instant started,
    Subject input,
    Test test,
    List<String> arguments,
    Path directory,
    Path output,
    String options,
    String system,
    Map<String, String> versions,
    Map<String, String> environment) {
  static final int FORMAT = 1;

  private static final Pattern RELEVANT =
      Pattern.compile(
          "PATH|LD_LIBRARY_PATH|PYTHONPATH|LANG|LC_ALL|CUDA_VISIBLE_DEVICES|CUDA_HOME|HIP_VISIBLE_DEVICES|(A|UB|M|T|L)SAN_OPTIONS|(TRITON|MLIR|LLVM)_\\w+");
  private static final Pattern SECRET =
      Pattern.compile(".*(TOKEN|SECRET|PASSW|CREDENTIAL|KEY|AUTH|URL).*");

  /**
   * The input.
   *
   * @param name what it, and so each candidate, is called
   * @param hash of the text that is reduced
   * @param file where it came from, unless it was piped or dumped
   * @param fileHash of that file, which may hold more than the text; empty if it is no plain file
   */
  public record Subject(String name, String hash, Optional<Path> file, String fileHash) {}

  /**
   * The oracle.
   *
   * @param command its command line, for people
   * @param words the same, with {@code {}} for the candidate; empty if only {@code reduce} can run
   *     it
   * @param reference the shell command that its output is compared with, or empty
   * @param program its script or executable
   * @param hash of that, or empty if it is only a shell or cannot be read
   * @param scripts the hashes of other scripts that the command line names, by path
   */
  public record Test(
      String command,
      List<String> words,
      String reference,
      Path program,
      String hash,
      Map<String, String> scripts) {}

  /** The variables that may explain a result. Anything that could hold a secret is left out. */
  public static Map<String, String> relevant(Map<String, String> environment) {
    Map<String, String> kept = new TreeMap<>(environment);
    kept.keySet()
        .removeIf(name -> !RELEVANT.matcher(name).matches() || SECRET.matcher(name).matches());
    return kept;
  }

  /** Whether the folder alone says how to run the test, which a program's own oracle prevents. */
  public boolean canBeRerun() {
    return !arguments.isEmpty() || !test.words().isEmpty();
  }

  /** The pattern that the test's output had to contain, if one was given. */
  public Optional<String> match() {
    for (int at = 0; at < arguments.size() && !arguments.get(at).equals("--"); at++) {
      if (arguments.get(at).startsWith("--match=")) {
        return Optional.of(arguments.get(at).substring("--match=".length()));
      }
      if (arguments.get(at).equals("--match") && at + 1 < arguments.size()) {
        return Optional.of(arguments.get(at + 1));
      }
    }
    return Optional.empty();
  }

  /** The words in which the user may have named a target: those of the test, and the targets. */
  public List<String> testWords() {
    return arguments;
  }

  /** The facts that the run used, as far as they can be read again without running a plugin. */
  public FactTable facts() {
    return FactTable.bundled();
  }

  /** Of the input's name, with its dot. */
  public String extension() {
    String name = input.name();
    return name.contains(".") ? name.substring(name.lastIndexOf('.')) : "";
  }

  byte[] json() {
    ObjectNode json = Json.object().put("format", FORMAT).put("started", started.toString());
    ObjectNode subject =
        json.putObject("input").put("name", input.name()).put("sha256", input.hash());
    input
        .file()
        .ifPresent(
            file -> subject.put("file", file.toString()).put("file_sha256", input.fileHash()));
    ObjectNode oracle =
        json.putObject("oracle")
            .put("command", test.command())
            .put("reference", test.reference())
            .put("program", test.program().toString())
            .put("sha256", test.hash())
            .set("words", Json.array(test.words()));
    new TreeMap<>(test.scripts()).forEach(oracle.putObject("scripts")::put);
    json.set("arguments", Json.array(arguments));
    json.put("directory", directory.toString())
        .put("output", output.toString())
        .put("options", options)
        .put("system", system);
    new TreeMap<>(versions).forEach(json.putObject("versions")::put);
    new TreeMap<>(environment).forEach(json.putObject("environment")::put);
    return Json.pretty(json);
  }

  /** Reads the header of a run folder. */
  public static RunHeader read(Path folder) throws IOException {
    Path file = folder.resolve(Run.HEADER);
    if (!Files.isRegularFile(file)) {
      throw new InputException(
          folder
              + (Files.exists(folder.resolve(FolderLock.LOCK))
                  ? ": the run was stopped before it had begun; type its command again"
                  : Files.isDirectory(Path.of(folder + ".reduce"))
                      ? ": is not a run folder; did you mean " + folder + ".reduce?"
                      : Files.exists(folder)
                          ? ": is not a run folder, as it has no " + Run.HEADER
                          : ": no such run folder"));
    }
    int format = Json.read(file, json -> Json.number(json, "format"));
    if (format > FORMAT) {
      throw new InputException(file + ": has format " + format + ", which needs a newer reduce");
    }
    return Json.read(file, RunHeader::of);
  }

  private static RunHeader of(JsonNode json) {
    JsonNode input = json.path("input");
    JsonNode oracle = json.path("oracle");
    return new RunHeader(
        Instant.parse(Json.text(json, "started")),
        new Subject(
            Path.of(Json.text(input, "name")).getFileName() + "",
            Json.text(input, "sha256"),
            Optional.ofNullable(input.get("file")).map(file -> Path.of(file.asText())),
            input.path("file_sha256").asText()),
        new Test(
            Json.text(oracle, "command"),
            Json.list(oracle.path("words"), JsonNode::asText),
            Json.text(oracle, "reference"),
            Path.of(Json.text(oracle, "program")),
            Json.text(oracle, "sha256"),
            Json.strings(oracle.path("scripts"))),
        Json.list(json.path("arguments"), JsonNode::asText),
        Path.of(Json.text(json, "directory")),
        Path.of(Json.text(json, "output")),
        Json.text(json, "options"),
        Json.text(json, "system"),
        Json.strings(json.path("versions")),
        Json.strings(json.path("environment")));
  }
}
