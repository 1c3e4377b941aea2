package dev.irreduce.reducer.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.reducer.Report;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/**
 * The standard streams that a command uses.
 *
 * @param piped standard input, if it is a pipe or a file
 * @param terminal the terminal that {@code err} goes to, if there is one
 */
record Console(
    PrintWriter out, PrintWriter err, Optional<InputStream> piped, Optional<Terminal> terminal) {
  private static final int KIND_MASK = 0xf000;
  private static final int PIPE = 0x1000;
  private static final int FILE = 0x8000;
  private static final int SOCKET = 0xc000;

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

  /**
   * Whether output was lost, as on a full disk. A reader such as {@code head} that closes its pipe
   * has had all that it wants, so that does not count.
   */
  boolean hasLostOutput() {
    return out.checkError() && !Set.of(PIPE, SOCKET).contains(kindOf("/dev/stdout"));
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
    int kind = kindOf("/dev/stdin");
    try {
      return kind == PIPE || kind == FILE || (kind == SOCKET && System.in.available() > 0);
    } catch (IOException closed) {
      return false;
    }
  }

  /** The file type in a stream's mode, or 0 if that is unknown. */
  private static int kindOf(String stream) {
    try {
      return (Integer) Files.getAttribute(Path.of(stream), "unix:mode") & KIND_MASK;
    } catch (IOException | UnsupportedOperationException unknown) {
      return 0;
    }
  }
}
