package dev.irreduce.reducer.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.reducer.Tools;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs a command line in the test's own JVM, which saves starting another. The working folder and
 * the environment are those of this JVM, so give absolute paths.
 */
public final class InProcess {
  private InProcess() {}

  /** Runs {@code reduce} with these words, which may be strings or paths. */
  public static Tools.Result reduce(Object... words) {
    return reducePiped("", words);
  }

  /** Runs {@code reduce} with a text on its standard input. */
  public static Tools.Result reducePiped(String input, Object... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            Stream.of(words).map(Object::toString).toList(),
            new Console(
                new PrintWriter(out),
                new PrintWriter(err),
                Optional.of(new ByteArrayInputStream(input.getBytes(UTF_8))),
                Optional.empty()));
    return new Tools.Result(status, out.toString(), err.toString());
  }
}
