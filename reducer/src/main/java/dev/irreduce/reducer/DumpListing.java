package dev.irreduce.reducer;

import java.util.List;

/**
 * The sections of a log of IR dumps. Only this library implements the interface.
 *
 * @since 0.2.0
 */
public interface DumpListing extends Report {
  /**
   * One dump of the IR.
   *
   * @param number counted from 1; {@link Loader#withSectionBefore} takes it
   * @param line the line of its header in the log
   * @param before whether it shows the IR before the pass, and not after it
   * @param pass the name of the compiler's pass
   * @param flag how a command line names that pass, or empty
   * @param scope the symbol that the pass ran on, or empty
   * @param failed whether that pass failed or crashed
   * @param internal whether the pass itself printed it, halfway through its work
   */
  record Section(
      int number,
      int line,
      boolean before,
      String pass,
      String flag,
      String scope,
      boolean failed,
      boolean internal) {}

  /** The sections, in the order of the log. */
  List<Section> sections();
}
