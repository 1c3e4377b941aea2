package dev.irreduce.reducer.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.irreduce.reducer.Reducer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Writes a command's help. {@code --help} is the resource {@code help/COMMAND.txt}, which fits one
 * screen. {@code --help-all} is made from the options' own descriptions, under the headings of
 * {@code help/groups.txt}.
 */
final class Usage {
  static final String ALL = "--help-all";

  private Usage() {}

  /** Gives a command the options that every command has. */
  static void addOptions(CommandSpec command) {
    command
        .mixinStandardHelpOptions(true)
        .versionProvider(() -> new String[] {"reduce " + Reducer.version()});
    command.usageMessage().width(80).sortOptions(false);
    OptionSpec help = command.findOption("--help");
    command.remove(help);
    command.addOption(
        help.toBuilder()
            .names("-h", "--help", ALL)
            .description("Show the common options, or with --help-all every option.")
            .build());
  }

  static String brief(CommandSpec command) {
    return text(command.name()) + "\nEvery option: %s %s\n".formatted(command.qualifiedName(), ALL);
  }

  /** Options that belong to no group come first, as they are the command's own. */
  static String full(CommandSpec command) {
    Help help = new Help(command, Help.defaultColorScheme(Help.Ansi.OFF));
    List<OptionSpec> own = new ArrayList<>(command.options());
    StringBuilder groups = new StringBuilder();
    for (String group : text("groups").split("\n\n", -1)) {
      List<String> lines = group.lines().toList();
      List<OptionSpec> options =
          own.stream().filter(option -> lines.contains(option.longestName())).toList();
      own.removeAll(options);
      groups.append(section(lines.get(0), help.optionListExcludingGroups(options)));
    }
    return help.fullSynopsis()
        + help.description()
        + section("Arguments:", help.parameterList())
        + section("Options of this command:", help.optionListExcludingGroups(own))
        + groups
        + section("Commands, each with its own --help-all:", help.commandList())
        + help.footer();
  }

  private static String section(String heading, String body) {
    return body.isBlank() ? "" : "\n" + heading + "\n" + body;
  }

  private static String text(String name) {
    try (InputStream in = Usage.class.getResourceAsStream("help/" + name + ".txt")) {
      return new String(requireNonNull(in, name).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
