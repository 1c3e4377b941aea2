package dev.irreduce.reducer.internal.evidence;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.view.Views;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.io.WriteLock;
import dev.irreduce.reducer.internal.spec.StoredSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * What a run was started with: {@code run.json}.
 *
 * @param spec empty in a folder of release 0.1.0
 * @param arguments the command line of {@code reduce} itself; none if a program started the run
 * @param directory where that was typed
 * @param output absolute, unless it lies in the run folder
 * @param options a hash of the options that decide the result
 * @param versions of the tools involved, by name
 * @param relocation how the test has been moved or copied since. The other components then have the
 *     paths of today. It is not stored
 */
public record RunHeader(
    Instant started,
    Subject input,
    @JsonProperty("oracle") Test test,
    Optional<StoredSpec> spec,
    List<String> arguments,
    Path directory,
    Path output,
    String options,
    String system,
    Map<String, String> versions,
    Map<String, String> environment,
    Optional<Relocation> relocation) {
  static final int FORMAT = 1;

  /**
   * The input.
   *
   * @param name its file's name, which each candidate gets too
   * @param hash of the text that is reduced
   * @param file where it came from, unless it was piped or dumped
   * @param fileHash of that file, which may hold more than the text; empty if it is no plain file
   */
  public record Subject(
      String name,
      @JsonProperty("sha256") String hash,
      Optional<Path> file,
      @JsonProperty("file_sha256") @JsonSetter(nulls = Nulls.AS_EMPTY) String fileHash) {
    /** Drops any folder from the name, so that a candidate cannot be written outside its own. */
    public Subject {
      name = String.valueOf(Path.of(name).getFileName());
    }
  }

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
   * @param controls those that the user gave
   */
  public record Test(
      String command,
      List<String> words,
      String reference,
      Path program,
      @JsonProperty("sha256") String hash,
      Map<String, String> scripts,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<GivenControl> controls) {
    /** The same test with these controls, which name these scripts. */
    public Test with(List<GivenControl> given, Map<String, String> theirScripts) {
      Map<String, String> all = new TreeMap<>(scripts);
      all.putAll(theirScripts);
      return new Test(command, words, reference, program, hash, all, given);
    }
  }

  /**
   * A control that the user gave.
   *
   * @param condition completes the sentence "Passes if"
   * @param words its command line, with {@code {}} for the candidate; empty if it is Java code
   */
  public record GivenControl(String condition, List<String> words) {}

  /** Plays back calls that this run has recorded, and hands new ones to the sink. */
  public Recording recording(List<Recording.Take> takes, Consumer<Recording.Take> sink) {
    UnaryOperator<String> asAtTheStart =
        command -> relocation.map(move -> move.reversed().applyTo(command)).orElse(command);
    return new Recording(takes, sink, spec.isPresent(), asAtTheStart);
  }

  /** Whether the folder alone says how to run the test, which a program's own oracle prevents. */
  public boolean canBeRerun() {
    return canBeReopened() || !test.words().isEmpty();
  }

  /** Whether {@code reduce resume} and {@code reduce verify} can set the test up again. */
  public boolean canBeReopened() {
    return spec.filter(StoredSpec::holdsTest).isPresent() || !arguments.isEmpty();
  }

  /** The pattern that the test's output had to contain, if one was given. */
  public Optional<String> match() {
    return spec.isPresent() ? spec.orElseThrow().match() : argument("--match");
  }

  /** The value of an option. A folder of release 0.1.0 has its settings only as arguments. */
  Optional<String> argument(String option) {
    for (int at = 0; at < arguments.size() && !arguments.get(at).equals("--"); at++) {
      if (arguments.get(at).startsWith(option + "=")) {
        return Optional.of(arguments.get(at).substring(option.length() + 1));
      }
      if (arguments.get(at).equals(option) && at + 1 < arguments.size()) {
        return Optional.of(arguments.get(at + 1));
      }
    }
    return Optional.empty();
  }

  /** The words in which the user may have named a target: those of the test, and the targets. */
  public List<String> testWords() {
    return spec.map(StoredSpec::testWords).orElse(arguments);
  }

  /** The facts that the run used, as far as they can be read again without running a plugin. */
  public FactTable facts() {
    try {
      return Views.table(
          spec.map(stored -> stored.extensions().factsAfter(Facts.bundled()))
              .orElse(Facts.bundled()));
    } catch (InputException | ParseException | IllegalArgumentException unreadable) {
      // A report must still work on a machine that lacks the facts files.
      return FactTable.bundled();
    }
  }

  /** The extension of the input's name, with its dot. */
  public String extension() {
    String name = input.name();
    return name.contains(".") ? name.substring(name.lastIndexOf('.')) : "";
  }

  byte[] json(Path folder) throws IOException {
    return Json.pretty(
        Json.object()
            .put("format", FORMAT)
            .put("folder", folder.toRealPath().toString())
            .setAll(Json.tree(this)));
  }

  /** Reads the header of a run folder, with its paths as they are where the folder is now. */
  public static RunHeader read(Path folder) throws IOException {
    Path file = folder.resolve(Run.HEADER);
    if (!Files.isRegularFile(file)) {
      throw new InputException(
          folder
              + (Files.exists(folder.resolve(WriteLock.IN_FOLDER))
                  ? ": holds a run that was stopped before it had begun, or 'reduce passes'; type"
                      + " its command again"
                  : Files.isDirectory(Path.of(folder + ".reduce"))
                      ? ": is not a run folder; did you mean " + folder + ".reduce?"
                      : Files.exists(folder)
                          ? ": is not a run folder, as it has no " + Run.HEADER
                          : ": no such run folder"));
    }
    Preamble preamble = Json.read(file, Preamble.class);
    int format = preamble.format;
    if (format > FORMAT) {
      throw new InputException(file + ": has format " + format + ", which needs a newer reduce");
    }
    return MovedRun.headerOf(
        folder.toRealPath(), Json.read(file, RunHeader.class), preamble.folder);
  }

  /**
   * What is read first, as a newer format may have changed the rest.
   *
   * @param folder the real path of the run folder when the run began; release 0.1.0 did not store
   *     it
   */
  private record Preamble(Integer format, Optional<Path> folder) {}
}
