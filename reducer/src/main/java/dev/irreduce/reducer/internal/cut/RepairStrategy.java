package dev.irreduce.reducer.internal.cut;

import dev.irreduce.reducer.internal.edit.StandInKind;
import java.util.List;

/** How the cut repairs what it removes. No style suits every pipeline, so it has several. */
enum RepairStrategy {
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
}
