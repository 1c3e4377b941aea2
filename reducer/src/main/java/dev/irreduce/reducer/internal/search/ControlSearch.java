package dev.irreduce.reducer.internal.search;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.judge.Control;
import dev.irreduce.reducer.internal.stage.SearchState;
import dev.irreduce.reducer.internal.twin.TwinRule;
import dev.irreduce.reducer.internal.twin.TwinRules;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks for a control when the user gave none. This waits until the search has a result, which
 * tells which ops of the input the failure is about.
 */
final class ControlSearch {
  /** Each possible control costs a call on the input. */
  private static final int MOST_TRIES = 8;

  private static final int MOST_SUSPECTS = 3;

  private ControlSearch() {}

  /** The possible controls, in the order to try them. */
  static List<Control> options(Start start, SearchState state, Oracle oracle, CauseChecks checks) {
    // To a test that only says "not the failure", a twin that is invalid looks like one that
    // passes.
    boolean twins = oracle instanceof Calibrated calibrated && calibrated.tellsInvalidFromClean();
    Program input = start.candidate().program();
    List<TwinRule> rules =
        twins
            ? state
                .warnings()
                .guard("twin", () -> Optional.of(TwinRules.of(input, suspects(input, state))))
                .orElse(List.of())
            : List.of();
    // A diagnostic says which op is at fault. Without one, a rule about something that the result
    // does
    // not have would most likely cure the input by accident.
    boolean opIsNamed = !start.outcome().diagnostics().isEmpty();
    Stream<Control> variants =
        rules.stream()
            .map(
                rule ->
                    new Control(
                        rule.condition(),
                        oracle,
                        program -> state.warnings().guard("twin", () -> rule.apply(program))))
            .filter(twin -> opIsNamed || twin.appliesTo(state.program()));
    return Stream.concat(
            variants.limit(MOST_TRIES - Math.min(checks.alternatives().size(), MOST_TRIES / 2)),
            checks.alternatives().stream())
        .limit(MOST_TRIES)
        .toList();
  }

  /** The ops that a diagnostic or the cut singled out, and then the others that the result has. */
  private static List<Op> suspects(Program input, SearchState state) {
    IntStream left =
        state.program().ops().stream()
            .filter(op -> op.symbol().isEmpty() && !op.has(Trait.TERMINATOR))
            .mapToInt(Op::origin);
    return IntStream.concat(IntStream.of(state.policy().suspects().toArray()), left)
        .filter(origin -> origin < input.ops().size())
        .distinct()
        .mapToObj(input.ops()::get)
        .filter(op -> !op.has(Trait.CONSTANT) && !op.has(Trait.MODULE))
        .limit(MOST_SUSPECTS)
        .toList();
  }
}
