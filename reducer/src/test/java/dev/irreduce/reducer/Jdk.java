package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/** Builds a user's code against the library. */
final class Jdk {
  private Jdk() {}

  /** Leaves the source of a class, and what it compiles to, in a folder. */
  static void compile(Path folder, String name, String source) throws IOException {
    Path file = Files.writeString(Files.createDirectories(folder).resolve(name + ".java"), source);
    run(
        "javac",
        "-proc:none",
        "-encoding",
        "UTF-8",
        "-cp",
        System.getProperty("java.class.path"),
        file.toString());
  }

  static void jar(Path folder, Path jar) {
    run("jar", "--create", "--file", jar.toString(), "-C", folder.toString(), ".");
  }

  private static void run(String tool, String... arguments) {
    StringWriter log = new StringWriter();
    PrintWriter writer = new PrintWriter(log);
    int status = ToolProvider.findFirst(tool).orElseThrow().run(writer, writer, arguments);
    assertThat(status).as("%s", log).isZero();
  }
}
