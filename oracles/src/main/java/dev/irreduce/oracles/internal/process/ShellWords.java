package dev.irreduce.oracles.internal.process;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes commands as a POSIX shell reads them. */
public final class ShellWords {
  private ShellWords() {}

  public static String join(List<String> words) {
    return words.stream().map(ShellWords::quote).collect(joining(" "));
  }

  public static String quote(String word) {
    return word.matches("[\\w@%+=:,./-]+|\\{}") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
