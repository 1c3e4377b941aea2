package dev.irreduce.reducer.internal.report;

import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Turns a recorded command into shell code. For example, {@code opt --in={}} becomes {@code opt
 * --in="$candidate"} in reproduce.sh, and {@code opt --in=%s} in a lit test.
 */
final class ShellCommand {
  /** Surrounds the parts of a word that must not be quoted. No argument can hold it. */
  private static final String MARK = "\0";

  private ShellCommand() {}

  /**
   * Quotes each word, and puts shell code in place of each {@code {}}.
   *
   * @param path the code for the candidate's path
   * @param quotedPath the code to use inside a word that a second shell reads, as after {@code sh
   *     -c}
   */
  static List<String> of(
      List<String> words, UnaryOperator<String> quote, String path, String quotedPath) {
    List<String> written = new ArrayList<>();
    for (String word : TestCommand.fill(words, MARK + path + MARK, MARK + quotedPath + MARK)) {
      String[] pieces = word.split(MARK, -1);
      StringBuilder text = new StringBuilder();
      for (int at = 0; at < pieces.length; at++) {
        boolean isLiteral = at % 2 == 0 && (word.isEmpty() || !pieces[at].isEmpty());
        text.append(isLiteral ? quote.apply(pieces[at]) : pieces[at]);
      }
      written.add(text.toString());
    }
    return written;
  }

  static List<String> ofReference(RunHeader.Test test) {
    return List.of("/bin/sh", "-c", test.reference());
  }
}
