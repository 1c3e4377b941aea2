package dev.irreduce.reducer.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * The terminal that standard error goes to.
 *
 * <p>This and the live line of {@link Progress} are written by hand because the libraries slow
 * every start. Opening the terminal took 140 ms with JLine 3.30 and over 110 ms with
 * me.tongfei:progressbar, which both need more than java.base, and 25 ms with Jansi 2.4. This takes
 * under 1 ms. picocli's own check fails as soon as standard output is redirected.
 */
record Terminal(int columns, boolean colour) {
  private static final int USUAL_COLUMNS = 80;

  /** Empty for a file, a pipe, or a terminal that cannot redraw a line. */
  static Optional<Terminal> ofStandardError() {
    Map<String, String> environment = System.getenv();
    try {
      String device = Path.of("/dev/stderr").toRealPath().toString();
      if (!device.matches("/dev/(pts/|tty).*")
          || environment.getOrDefault("TERM", "").equals("dumb")) {
        return Optional.empty();
      }
    } catch (IOException pipe) {
      return Optional.empty();
    }
    String columns = environment.getOrDefault("COLUMNS", "");
    return Optional.of(
        new Terminal(
            columns.matches("[1-9]\\d{1,3}") ? Integer.parseInt(columns) : USUAL_COLUMNS,
            environment.getOrDefault("NO_COLOR", "").isEmpty()));
  }

  String bold(String text) {
    return colour ? "\033[1m" + text + "\033[0m" : text;
  }
}
