package dev.irreduce.reducer.internal.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.Rate;
import dev.irreduce.oracles.internal.oracle.TargetSurvey;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.search.Explanation;
import dev.irreduce.reducer.internal.search.Search;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How a run ended: {@code result.json}.
 *
 * @param reason for an ending other than a fixpoint, what happened
 * @param rule what counted as the same failure
 * @param calls how many processes it took, calibration and the opt tool included
 * @param survey how the result fares on other targets, if any were named
 * @param witnesses for a finished run, each op of the result
 * @param passingCall the call that found no failure in {@link #passingFile}, if there is that file
 */
public record Conclusion(
    Ending ending,
    String reason,
    String rule,
    Rate rate,
    int calls,
    List<String> warnings,
    Optional<TargetSurvey> survey,
    List<Witness> witnesses,
    OptionalInt passingCall) {
  static final String FILE = "result.json";

  /**
   * An op of the result.
   *
   * @param call the attempt that took it away, if there was one
   */
  public record Witness(String op, int line, OptionalInt call) {}

  public static Conclusion of(
      Search.Result result, String rule, int calls, Optional<TargetSurvey> survey) {
    Explanation explanation = result.explanation();
    return new Conclusion(
        result.ending(),
        result.reason(),
        rule,
        result.rate(),
        calls,
        result.warnings(),
        survey,
        explanation.witnesses().stream()
            .map(
                witness ->
                    new Witness(
                        witness.op().name(),
                        result.program().source().line(witness.op().span().start()),
                        witness.probe().stream().mapToInt(Attempt::call).findFirst()))
            .toList(),
        explanation.passing().stream().mapToInt(passing -> passing.probe().call()).findFirst());
  }

  /** For a run in which only variants that a person chose have been tried. */
  public static Conclusion beforeTheSearch(Calibrated oracle, int calls) {
    return new Conclusion(
        Ending.BUDGET_SPENT,
        "only the manifest's variants were run",
        oracle.rule(),
        oracle.rate(),
        calls,
        List.of(),
        Optional.empty(),
        List.of(),
        OptionalInt.empty());
  }

  /** The name in the run folder of a copy of the result. */
  public static String failingFile(RunHeader header) {
    return "failing" + header.extension();
  }

  /** The name of the nearest variant of the result that does not fail. */
  public static String passingFile(RunHeader header) {
    return "passing" + header.extension();
  }

  byte[] json() {
    ObjectNode json =
        Json.object()
            .put("ending", Text.label(ending))
            .put("reason", reason)
            .put("rule", rule)
            .put("hits", rate.hits())
            .put("runs", rate.runs())
            .put("calls", calls);
    json.set("warnings", Json.array(warnings));
    survey.ifPresent(
        targets -> {
          ArrayNode rows =
              json.putObject("survey").put("conclusion", targets.conclusion()).putArray("targets");
          for (TargetSurvey.Row row : targets.rows()) {
            rows.addObject()
                .put("name", row.name())
                .put("class", Text.label(row.result()))
                .put("cause", row.cause());
          }
        });
    ArrayNode ops = json.putArray("ops");
    for (Witness witness : witnesses) {
      ObjectNode op = ops.addObject().put("op", witness.op()).put("line", witness.line());
      witness.call().ifPresent(call -> op.put("call", call));
    }
    passingCall.ifPresent(call -> json.put("passing_call", call));
    return Json.pretty(json);
  }

  static Conclusion of(JsonNode json) {
    return new Conclusion(
        Json.choice(json, "ending", Ending.class),
        Json.text(json, "reason"),
        Json.text(json, "rule"),
        new Rate(Json.number(json, "hits"), Json.number(json, "runs")),
        Json.number(json, "calls"),
        Json.list(json.path("warnings"), JsonNode::asText),
        Optional.ofNullable(json.get("survey")).map(Conclusion::survey),
        Json.list(
            json.path("ops"),
            op -> new Witness(Json.text(op, "op"), Json.number(op, "line"), optional(op, "call"))),
        optional(json, "passing_call"));
  }

  private static TargetSurvey survey(JsonNode json) {
    return new TargetSurvey(
        Json.list(
            json.path("targets"),
            row ->
                new TargetSurvey.Row(
                    Json.text(row, "name"),
                    Json.choice(row, "class", TargetSurvey.Result.class),
                    Json.text(row, "cause"))),
        Json.text(json, "conclusion"));
  }

  private static OptionalInt optional(JsonNode json, String field) {
    return json.has(field) ? OptionalInt.of(Json.number(json, field)) : OptionalInt.empty();
  }
}
