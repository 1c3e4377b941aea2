package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.reducer.internal.eval.OpTable;

/** The meanings of all the ops in this package. */
public final class StandardOps {
  private StandardOps() {}

  /** A new table, to which more dialects can be added. */
  public static OpTable table() {
    OpTable table = new OpTable();
    IntegerOps.addTo(table);
    FloatOps.addTo(table);
    MathOps.addTo(table);
    CastOps.addTo(table);
    ValueOps.addTo(table);
    ControlOps.addTo(table);
    PrintOps.addTo(table);
    AffineOps.addTo(table);
    MemRefOps.addTo(table);
    TensorOps.addTo(table);
    LinalgOps.addTo(table);
    VectorOps.addTo(table);
    VectorMemoryOps.addTo(table);
    return table;
  }
}
