package dev.irreduce.reducer.internal.cli;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.Releases;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

class ReleasedOptionsTest {
  @Test
  void everyReleasedCommandAndOptionStillExists() throws IOException {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    CommandLine main =
        Main.commands(
            new Arguments(List.of("--help")),
            new Console(nowhere, nowhere, Optional.empty(), Optional.empty()));
    Releases.assertKept(
        "options.txt",
        Stream.concat(Stream.of(main), main.getSubcommands().values().stream())
            .map(CommandLine::getCommandSpec)
            .flatMap(command -> describe(command).map(fact -> command.qualifiedName() + fact))
            .toList());
  }

  @Test
  void everyEditThatOptionsCouldNameStillExists() throws IOException {
    Releases.assertKept("edits.txt", Reducer.using(Oracle.of(ir -> true)).edits().keySet());
  }

  private static Stream<String> describe(CommandSpec command) {
    return Stream.of(
            Stream.of(""),
            command.positionalParameters().stream()
                .map(parameter -> " parameter " + parameter.index() + shape(parameter)),
            command.options().stream()
                .flatMap(
                    option -> Stream.of(option.names()).map(name -> " " + name + shape(option))))
        .flatMap(facts -> facts);
  }

  private static String shape(ArgSpec argument) {
    return (argument.arity().max() == 0 ? "" : ", takes " + argument.arity())
        + (argument.isMultiValue() ? ", repeats" : "")
        + (argument.splitRegex().isEmpty() ? "" : ", splits at '" + argument.splitRegex() + "'")
        + (argument.required() ? ", required" : "");
  }
}
