package dev.irreduce.reducer.internal.cut;

import dev.irreduce.reducer.internal.edit.StandInKind;
import dev.irreduce.reducer.internal.stage.SearchState;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Which stand-ins the cut gives to operands whose producers it removes. No one choice suits every
 * compiler, so it starts with the first and falls back on the later ones.
 */
enum RepairStrategy {
  /** Prefers a new function argument, which no compiler can fold. */
  NEUTRAL(StandInKind.ARGUMENT, StandInKind.ONE, StandInKind.ZERO, StandInKind.ANY),
  /** For functions whose signature must not change. */
  CONSTANT(StandInKind.ONE, StandInKind.ZERO, StandInKind.ANY),
  /** Keeps every producer. */
  CAUTIOUS();

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  final List<StandInKind> repairs;

  RepairStrategy(StandInKind... repairs) {
    this.repairs = List.of(repairs);
  }

  /** The strategy to start with. */
  static RepairStrategy firstFor(SearchState state) {
    return state.policy().trusts(StandInKind.ARGUMENT) ? NEUTRAL : CONSTANT;
  }

  /** The strategy to fall back on. */
  Optional<RepairStrategy> safer() {
    return Arrays.stream(values()).filter(other -> other.compareTo(this) > 0).findFirst();
  }
}
