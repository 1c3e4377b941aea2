package dev.irreduce.reducer.internal.run;

import java.util.List;

/**
 * The command line of {@code reduce} that a run stands for.
 *
 * @param options differs between two command lines if a setting that decides the result does
 */
public record Invocation(List<String> arguments, String options) {
  /** For a run that a program started. */
  public static final Invocation NONE = new Invocation(List.of(), "");
}
