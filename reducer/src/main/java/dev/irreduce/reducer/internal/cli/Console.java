package dev.irreduce.reducer.internal.cli;

import dev.irreduce.reducer.Report;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The process's surroundings.
 *
 * @param piped standard input, if it is a pipe or a file
 * @param terminal where {@code err} goes, if a person is watching
 */
record Console(
    PrintWriter out, PrintWriter err, Optional<InputStream> piped, Optional<Terminal> terminal) {
  static Console ofProcess(PrintWriter out, PrintWriter err) {
    return new Console(
        out,
        err,
        isPiped() ? Optional.of(System.in) : Optional.empty(),
        Terminal.ofStandardError(System.getenv()));
  }

  /** Prints a result. */
  void print(Report report, boolean json) {
    out.print(json ? report.json() : report.summary());
    out.flush();
  }

  /** Prints a remark. */
  void note(String message) {
    err.println("reduce: " + message);
  }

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
