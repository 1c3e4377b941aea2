package dev.irreduce.reducer;

import dev.irreduce.parser.Program;

/**
 * Hears how a reduction is going. Within one reduction the calls never overlap, and the search
 * waits for each. An exception that one throws ends the reduction.
 */
public interface Listener {
  /**
   * The failure is confirmed and the search starts, from a program of this size. {@code calls}
   * counts the calls before a resume.
   */
  default void started(int ops, int bytes, int calls) {}

  /** The oracle has answered. */
  default void attempted(Attempt attempt) {}

  /** The latest attempt gave a new best program. */
  default void improved(Program best) {}

  /**
   * A triage has done so many of the files or bugs in a step such as "running files". It comes from
   * another thread. A listener does not hear of a triage's single reductions.
   *
   * @since 0.2.0
   */
  default void progressed(String activity, int done, int total) {}

  /** A remark for the user. It may come from another thread. */
  default void note(String message) {}

  /** Something that the user should see, such as a pass that threw an exception. */
  default void warning(String message) {}
}
