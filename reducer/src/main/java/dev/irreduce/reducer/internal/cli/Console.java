package dev.irreduce.reducer.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.reducer.Report;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The standard streams that a command uses.
 *
 * @param piped standard input, if it is a pipe or a file
 * @param terminal the terminal that {@code err} goes to, if there is one
 */
record Console(
    PrintWriter out, PrintWriter err, Optional<InputStream> piped, Optional<Terminal> terminal) {
  static Console ofProcess() {
    return new Console(
        new PrintWriter(System.out, true, UTF_8),
        new PrintWriter(System.err, true, UTF_8),
        isPiped() ? Optional.of(System.in) : Optional.empty(),
        Terminal.ofStandardError());
  }

  /** Prints a result. */
  void print(Report report, boolean json) {
    out.print(json ? report.json() : report.summary());
    out.flush();
  }

  /** Prints a remark on standard error. */
  void note(String message) {
    err.println("reduce: " + message);
  }

  /**
   * Asking only whether standard input is a terminal would not do: ssh and batch systems can leave
   * an idle socket there, and reading that would wait for ever.
   */
  private static boolean isPiped() {
    int kindMask = 0xf000;
    int pipe = 0x1000;
    int file = 0x8000;
    int socket = 0xc000;
    try {
      int kind = (Integer) Files.getAttribute(Path.of("/dev/stdin"), "unix:mode") & kindMask;
      return kind == pipe || kind == file || (kind == socket && System.in.available() > 0);
    } catch (IOException | UnsupportedOperationException unknown) {
      return false;
    }
  }
}
