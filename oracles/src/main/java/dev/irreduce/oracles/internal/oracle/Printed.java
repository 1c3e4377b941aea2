package dev.irreduce.oracles.internal.oracle;

import dev.irreduce.oracles.internal.process.Execution;

/**
 * What a test printed on a program that shows the failure. Long streams keep only their two ends.
 *
 * @param cause the failure in the compiler's own words; empty if no signature is pinned
 */
public record Printed(String cause, String stdout, String stderr) {
  private static final int END = 8192;

  static Printed of(String cause, Execution run) {
    return new Printed(cause, ends(run.stdout()), ends(run.stderr()));
  }

  private static String ends(String text) {
    return text.length() <= 2 * END
        ? text
        : text.substring(0, END) + "\n...\n" + text.substring(text.length() - END);
  }
}
