package dev.irreduce.reducer.internal.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.codegen.docgen.manpage.ManPageGenerator;

/**
 * A step of the build, not a test. It writes the shell completion under the first folder that it is
 * given, and the AsciiDoc that Asciidoctor turns into man pages into the second.
 */
public final class Manuals {
  private Manuals() {}

  public static void main(String[] arguments) throws IOException {
    CommandLine all = Main.commands(new Arguments(List.of("--help")), Console.ofProcess());
    Path share = Path.of(arguments[0]);
    Files.writeString(
        Files.createDirectories(share.resolve("bash-completion/completions")).resolve("reduce"),
        AutoComplete.bash("reduce", all));
    ManPageGenerator.generateManPage(
        new File(arguments[1]), null, new boolean[0], true, all.getCommandSpec());
    try (Stream<Path> pages = Files.list(Path.of(arguments[1]))) {
      for (Path page : pages.toList()) {
        // Unless it is escaped, Asciidoctor turns the -- before a command into a dash.
        Files.writeString(page, Files.readString(page).replaceAll("(?<=\\s)--(?=\\s)", "\\\\--"));
      }
    }
  }
}
