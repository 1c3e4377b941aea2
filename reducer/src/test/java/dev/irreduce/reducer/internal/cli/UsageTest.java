package dev.irreduce.reducer.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.Tools;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class UsageTest {
  private static final Pattern OPTION = Pattern.compile("(?<![\\w-])--?[a-zA-Z][\\w-]*");

  private static CommandLine main() {
    return Main.commands(new Arguments(List.of("--help")), Console.ofProcess());
  }

  static Stream<String> commands() {
    return Stream.concat(Stream.of(""), main().getSubcommands().keySet().stream());
  }

  private static String output(String command, String option) {
    Tools.Result result =
        command.isEmpty() ? InProcess.reduce(option) : InProcess.reduce(command, option);
    assertThat(result.status()).isZero();
    assertThat(result.err()).isEmpty();
    return result.out();
  }

  private static List<String> optionsOf(String command) {
    CommandLine line = command.isEmpty() ? main() : main().getSubcommands().get(command);
    return List.copyOf(line.getCommandSpec().optionsMap().keySet());
  }

  /** The options that the table of a help text has a row for. */
  private static List<String> rows(String help) {
    return help.lines()
        .filter(line -> line.matches(" {2,6}-.*"))
        .flatMap(line -> OPTION.matcher(line.strip().split("  ", 2)[0]).results())
        .map(MatchResult::group)
        .toList();
  }

  @ParameterizedTest
  @MethodSource("commands")
  void theHelpIsOneScreenOfOptionsThatExist(String command) {
    String help = output(command, "--help");
    assertThat(help.lines()).hasSizeLessThanOrEqualTo(24).allMatch(line -> line.length() <= 80);
    assertThat(help).startsWith("Usage: reduce " + command).endsWith(command + " --help-all\n");
    assertThat(rows(help)).isSubsetOf(optionsOf(command));
    assertThat(output(command, "-h")).isEqualTo(help);
  }

  @ParameterizedTest
  @MethodSource("commands")
  void theFullHelpListsEveryOptionOnce(String command) {
    assertThat(rows(output(command, "--help-all")))
        .containsExactlyInAnyOrderElementsOf(optionsOf(command));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandTellsTheVersion(String command) {
    assertThat(output(command, "--version")).isEqualTo("reduce " + Reducer.version() + "\n");
  }

  @Test
  void bothHelpsNameEveryCommandAndEveryOptionOfTheMainOneHasAGroup() {
    List<String> names = List.copyOf(main().getSubcommands().keySet());
    assertThat(output("", "--help")).containsIgnoringWhitespaces(String.join(", ", names));
    assertThat(output("", "--help-all"))
        .contains(names.stream().map(name -> "\n  " + name + " ").toList())
        .doesNotContain("Options of this command");
  }
}
