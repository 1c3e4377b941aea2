package dev.irreduce.reducer.internal.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
    int number,
    String previous,
    String parent,
    String result,
    String file,
    boolean isTransient,
    int call,
    String command,
    List<String> words,
    String pass,
    String hypothesis,
    List<String> edits,
    int editCount,
    Tag tag,
    Tag chainTag,
    String expectation,
    boolean described,
    int ops,
    int bytes,
    Outcome outcome,
    Instant at)
    implements dev.irreduce.reducer.Step {
  private static final Pattern FILE = Pattern.compile("steps/\\d+(\\.[^/]*)?");
  private static final String SEAL = ",\"sha256\":\"";

  @Override
  public boolean kept() {
    return true;
  }

  public String expectationFile() {
    return file + ".expect.json";
  }

  /** The line ends in its own hash, so that a change shows at this step and not at the next. */
  String line() {
    ObjectNode line =
        Json.object()
            .put("step", number)
            .put("previous", previous)
            .put("parent", parent)
            .put("result", result)
            .put("file", file)
            .put("transient", isTransient)
            .put("call", call)
            .put("command", command)
            .put("pass", pass)
            .put("hypothesis", hypothesis);
    if (!words.isEmpty()) {
      line.set("words", Json.array(words));
    }
    line.set("edits", Json.array(edits));
    line.put("edit_count", editCount)
        .put("tag", tag.label())
        .put("chain_tag", chainTag.label())
        .put("expectation", expectation)
        .put("described", described)
        .put("ops", ops)
        .put("bytes", bytes);
    String open = Codec.write(outcome, line).put("at", at.toString()).toString();
    return sealed(open.substring(0, open.length() - 1));
  }

  private static String sealed(String start) {
    return start + SEAL + Hashes.of(start) + "\"}";
  }

  static boolean isSealed(String line) {
    return line.contains(SEAL) && line.equals(sealed(line.substring(0, line.lastIndexOf(SEAL))));
  }

  static Step of(JsonNode line) {
    if (!FILE.matcher(Json.text(line, "file")).matches()) {
      throw new IllegalArgumentException("its file is not in steps/");
    }
    return new Step(
        Json.number(line, "step"),
        Json.text(line, "previous"),
        Json.text(line, "parent"),
        Json.text(line, "result"),
        Json.text(line, "file"),
        line.path("transient").asBoolean(),
        Json.number(line, "call"),
        Json.text(line, "command"),
        Json.list(line.path("words"), JsonNode::asText),
        Json.text(line, "pass"),
        Json.text(line, "hypothesis"),
        Json.list(line.path("edits"), JsonNode::asText),
        Json.number(line, "edit_count"),
        Json.choice(line, "tag", Tag.class),
        Json.choice(line, "chain_tag", Tag.class),
        Json.text(line, "expectation"),
        line.path("described").asBoolean(),
        Json.number(line, "ops"),
        Json.number(line, "bytes"),
        Codec.outcome(line),
        Instant.parse(Json.text(line, "at")));
  }
}
