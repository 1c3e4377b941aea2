package dev.irreduce.reducer.internal.search;

import dev.irreduce.reducer.internal.repair.Repair;
import java.util.List;

/** How the cut repairs what it removes. No style suits every pipeline, so it has several. */
enum Style {
  NEUTRAL(Repair.ARGUMENT, Repair.ONE, Repair.ZERO, Repair.ANY),
  /** For functions whose signature must not change. */
  CONSTANT(Repair.ONE, Repair.ZERO, Repair.ANY),
  /** Keeps every producer. */
  CAUTIOUS();

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  final List<Repair> repairs;

  Style(Repair... repairs) {
    this.repairs = List.of(repairs);
  }
}
