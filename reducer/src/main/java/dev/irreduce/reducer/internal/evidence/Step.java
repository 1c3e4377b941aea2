package dev.irreduce.reducer.internal.evidence;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.io.Json;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One line of {@code steps.jsonl}. docs/evidence.md describes the fields.
 *
 * @param words of the command, if it is no longer the one that the run began with
 * @param isTransient whether the step's files go once the next step is made, to save space
 * @param expectation the hash of the file beside the IR that holds it, or empty if there is none
 */
public record Step(
    @JsonProperty("step") int number,
    String previous,
    String parent,
    String result,
    String file,
    @JsonProperty("transient") boolean isTransient,
    int call,
    String command,
    String pass,
    String hypothesis,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> words,
    List<String> edits,
    int editCount,
    Tag tag,
    Tag chainTag,
    String expectation,
    boolean described,
    int ops,
    int bytes,
    @JsonUnwrapped Outcome outcome,
    Instant at)
    implements dev.irreduce.reducer.Step {
  private static final Pattern FILE = Pattern.compile("steps/\\d+(\\.[^/]*)?");
  private static final String SEAL = ",\"sha256\":\"";

  public Step {
    if (!FILE.matcher(file).matches()) {
      throw new IllegalArgumentException("its file is not in steps/");
    }
  }

  @Override
  public boolean kept() {
    return true;
  }

  public String expectationFile() {
    return file + ".expect.json";
  }

  /** The line ends in its own hash, so that a change shows at this step and not at the next. */
  String line() {
    String open = Json.line(this);
    return sealed(open.substring(0, open.length() - 1));
  }

  private static String sealed(String start) {
    return start + SEAL + Hashes.of(start) + "\"}";
  }

  static boolean isSealed(String line) {
    return line.contains(SEAL) && line.equals(sealed(line.substring(0, line.lastIndexOf(SEAL))));
  }
}
