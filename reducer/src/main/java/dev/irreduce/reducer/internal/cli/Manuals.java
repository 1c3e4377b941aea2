package dev.irreduce.reducer.internal.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Writes the man page and the shell completion into a folder, when the archives are built. */
public final class Manuals {
  private Manuals() {}

  public static void main(String[] arguments) throws IOException {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    CommandLine all =
        Main.commands(
            new Arguments(List.of("--help")),
            new Console(nowhere, nowhere, Optional.empty(), Optional.empty()));
    Path share = Path.of(arguments[0]);
    Files.writeString(
        Files.createDirectories(share.resolve("bash-completion/completions")).resolve("reduce"),
        AutoComplete.bash("reduce", all));
    Files.writeString(
        Files.createDirectories(share.resolve("man/man1")).resolve("reduce.1"), page(all));
  }

  private static String page(CommandLine all) {
    StringBuilder page =
        new StringBuilder(
            ".TH REDUCE 1\n.SH NAME\nreduce \\- shrink MLIR while it still shows a failure\n");
    section("DESCRIPTION", all, page);
    all.getSubcommands()
        .forEach(
            (name, command) -> section("REDUCE " + name.toUpperCase(Locale.ROOT), command, page));
    return page + ".SH SEE ALSO\nThe manual in share/doc, beside this page's share/man.\n";
  }

  private static void section(String title, CommandLine command, StringBuilder page) {
    CommandLine.Help help =
        command
            .getHelpFactory()
            .create(
                command.getCommandSpec(),
                CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF));
    page.append(".SH ").append(title).append("\n.nf\n");
    help.synopsis(0).lines().forEach(line -> page.append(escaped(line)));
    page.append(".fi\n.PP\n").append(escaped(help.description()));
    for (CommandLine.Model.ArgSpec argument : command.getCommandSpec().args()) {
      String names =
          argument instanceof CommandLine.Model.OptionSpec option
              ? String.join(", ", option.names())
                  + (option.arity().max() == 0 ? "" : " " + option.paramLabel())
              : argument.paramLabel();
      page.append(".TP\n.B\n")
          .append(escaped(names))
          .append(escaped(String.join(" ", argument.description())));
    }
    if (!help.footer().isBlank()) {
      page.append(".PP\n").append(escaped(help.footer()));
    }
  }

  /** One line of text, which cannot be taken for a request. */
  private static String escaped(String text) {
    return "\\&"
        + text.strip().replaceAll("\\s+", " ").replace("\\", "\\e").replace("-", "\\-")
        + "\n";
  }
}
