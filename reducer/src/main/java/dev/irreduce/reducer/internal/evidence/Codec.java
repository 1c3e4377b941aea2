package dev.irreduce.reducer.internal.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.oracles.Diagnostic;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Query;
import dev.irreduce.reducer.internal.judge.Question;
import java.time.Duration;
import java.util.OptionalInt;

/** How the search's values stand in a run folder. */
public final class Codec {
  private Codec() {}

  public static ObjectNode write(Attempt attempt, ObjectNode line) {
    write(attempt.question(), line.put("call", attempt.call()))
        .put("pass", attempt.pass())
        .put("hypothesis", attempt.hypothesis())
        .put("tag", attempt.tag().label())
        .put("ops", attempt.ops())
        .put("bytes", attempt.bytes())
        .put("kept", attempt.kept());
    return write(attempt.outcome(), line);
  }

  static Attempt attempt(JsonNode line) {
    return new Attempt(
        Json.number(line, "call"),
        question(line),
        Json.text(line, "pass"),
        Json.text(line, "hypothesis"),
        Json.choice(line, "tag", Tag.class),
        Json.number(line, "ops"),
        Json.number(line, "bytes"),
        outcome(line),
        line.path("kept").asBoolean());
  }

  static ObjectNode write(Query query, ObjectNode line) {
    return write(query.question(), line)
        .put("chain_tag", query.tag().label())
        .put("method", Text.label(query.method()));
  }

  static Query query(JsonNode line) {
    return new Query(
        question(line),
        Json.choice(line, "chain_tag", Tag.class),
        Json.choice(line, "method", Query.Method.class));
  }

  private static ObjectNode write(Question question, ObjectNode line) {
    return line.put("text", question.text())
        .put("expectation", question.expectation())
        .put("attempt", question.attempt());
  }

  private static Question question(JsonNode line) {
    return new Question(
        Json.text(line, "text"), Json.text(line, "expectation"), Json.number(line, "attempt"));
  }

  static ObjectNode write(Outcome outcome, ObjectNode line) {
    line.put("verdict", outcome.verdict().name())
        .put("signature", outcome.signature())
        .put("millis", outcome.time().toMillis());
    outcome.exitStatus().ifPresent(status -> line.put("exit", status));
    if (!outcome.diagnostics().isEmpty()) {
      ArrayNode list = line.putArray("diagnostics");
      for (Diagnostic each : outcome.diagnostics()) {
        list.addObject()
            .put("file", each.file())
            .put("line", each.line())
            .put("column", each.column())
            .put("message", each.message());
      }
    }
    return line;
  }

  static Outcome outcome(JsonNode line) {
    return new Outcome(
        Json.choice(line, "verdict", Verdict.class),
        Json.text(line, "signature"),
        Json.list(
            line.path("diagnostics"),
            each ->
                new Diagnostic(
                    Json.text(each, "file"),
                    Json.number(each, "line"),
                    Json.number(each, "column"),
                    Json.text(each, "message"))),
        line.has("exit") ? OptionalInt.of(Json.number(line, "exit")) : OptionalInt.empty(),
        Duration.ofMillis(line.path("millis").asLong()));
  }

  static ObjectNode write(Recording.Take take) {
    return Json.object()
        .put("key", take.key())
        .put("ending", take.ending())
        .put("exit", take.status())
        .put("nanos", take.time().toNanos())
        .put("stdout", take.stdout())
        .put("stderr", take.stderr());
  }

  static Recording.Take take(JsonNode line) {
    return new Recording.Take(
        Json.text(line, "key"),
        Json.text(line, "ending"),
        Json.number(line, "exit"),
        Json.text(line, "stdout"),
        Json.text(line, "stderr"),
        Duration.ofNanos(line.path("nanos").asLong()));
  }
}
