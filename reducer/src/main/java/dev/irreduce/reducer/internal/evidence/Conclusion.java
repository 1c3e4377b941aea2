package dev.irreduce.reducer.internal.evidence;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.Printed;
import dev.irreduce.oracles.internal.oracle.Rate;
import dev.irreduce.oracles.internal.oracle.TargetSurvey;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.stage.Explanation;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * How a run ended: {@code result.json}.
 *
 * @param reason for an ending other than a fixpoint, what happened
 * @param rule what counted as the same failure
 * @param calls how many processes it took, calibration and the opt tool included
 * @param survey how the result fares on other targets, if any were named
 * @param witnesses for a finished run, each op of the result
 * @param passingCall the call that found no failure in {@link #passingFile}, if there is that file
 * @param passingHash of that file; release 0.1.0 did not record it
 * @param passesIf the conditions of the controls that were seen to pass on the result
 * @param twin the condition that {@link #passingFile} meets, if that file is a twin
 * @param printed what the test printed when it confirmed the result
 * @param sources the lines of source code that the result's ops came from
 */
public record Conclusion(
    Ending ending,
    String reason,
    String rule,
    @JsonUnwrapped Rate rate,
    int calls,
    List<String> warnings,
    Optional<TargetSurvey> survey,
    @JsonProperty("ops") List<Witness> witnesses,
    OptionalInt passingCall,
    @JsonProperty("passing_sha256") Optional<String> passingHash,
    List<String> passesIf,
    Optional<String> twin,
    Optional<Printed> printed,
    List<SourceLine> sources) {
  static final String FILE = "result.json";

  /**
   * An op of the result.
   *
   * @param call the attempt that took it away, if there was one
   */
  public record Witness(String op, int line, OptionalInt call) {}

  public static Conclusion of(
      Search.Result result,
      Calibrated oracle,
      int calls,
      Optional<TargetSurvey> survey,
      List<SourceLine> sources) {
    Explanation explanation = result.explanation();
    return new Conclusion(
        result.ending(),
        result.reason(),
        oracle.rule(),
        result.rate(),
        calls,
        Stream.concat(oracle.warning().stream(), result.warnings().stream()).toList(),
        survey,
        explanation.witnesses().stream()
            .map(
                witness ->
                    new Witness(
                        witness.op().name(),
                        result.program().source().line(witness.op().span().start()),
                        witness.probe().stream().mapToInt(Attempt::call).findFirst()))
            .toList(),
        explanation.passing().stream().mapToInt(passing -> passing.probe().call()).findFirst(),
        explanation.passing().map(passing -> Hashes.of(passing.program().source().bytes())),
        result.passesIf(),
        explanation
            .passing()
            .filter(passing -> passing.probe().pass().equals("control"))
            .flatMap(passing -> result.passesIf().stream().findFirst()),
        oracle.confirmed(result.program().source().bytes()),
        sources);
  }

  /** The same, with an earlier ending's output if this one has none. */
  public Conclusion orPrinted(Optional<Printed> earlier) {
    return new Conclusion(
        ending,
        reason,
        rule,
        rate,
        calls,
        warnings,
        survey,
        witnesses,
        passingCall,
        passingHash,
        passesIf,
        twin,
        printed.or(() -> earlier),
        sources);
  }

  /** Whether the run made the checks that an ending needs, and they held. */
  public boolean isConfirmed() {
    return ending == Ending.FIXPOINT || ending == Ending.BUDGET_SPENT;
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
        OptionalInt.empty(),
        Optional.empty(),
        List.of(),
        Optional.empty(),
        Optional.empty(),
        List.of());
  }

  /** The name in the run folder of a copy of the result. */
  public static String failingFile(RunHeader header) {
    return "failing" + header.extension();
  }

  /** The name of the nearest variant of the result that does not fail. */
  public static String passingFile(RunHeader header) {
    return "passing" + header.extension();
  }
}
