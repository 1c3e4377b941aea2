package dev.irreduce.reducer.internal.report;

import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Writes a recorded command for a shell, with that shell's own way to name the candidate. */
final class ShellCommand {
  /** No argument can hold this character, so it can mark places. */
  private static final String MARK = "\0";

  private ShellCommand() {}

  /**
   * Each word, quoted, with the given shell code at its placeholders.
   *
   * @param path code for the candidate's path
   * @param quotedPath the same for a word that another shell will read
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
