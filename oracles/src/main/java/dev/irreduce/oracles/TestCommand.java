package dev.irreduce.oracles;

import dev.irreduce.oracles.internal.process.Programs;
import dev.irreduce.oracles.internal.process.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A user's script or command line, and where the candidate goes in it. */
public final class TestCommand {
  /** Stands for the candidate's path. Without it, the path is the last argument. */
  public static final String PLACEHOLDER = "{}";

  private final Path program;
  private final List<String> words;

  private TestCommand(Path program, List<String> words) {
    this.program = program;
    boolean placed = words.stream().anyMatch(TestCommand::holdsPlaceholder);
    this.words =
        placed
            ? List.copyOf(words)
            : Stream.concat(words.stream(), Stream.of(PLACEHOLDER)).toList();
  }

  /** A script, looked for in the current folder and then on {@code PATH}. */
  public static TestCommand script(String script, List<String> arguments) throws OracleException {
    return of(
        Files.isRegularFile(Path.of(script)) ? Path.of(script).toAbsolutePath().toString() : script,
        arguments);
  }

  /** A command line, in which the path of the input also stands for the candidate. */
  public static TestCommand command(List<String> words, Optional<Path> input)
      throws OracleException {
    return of(
        words.get(0),
        words.stream().skip(1).map(word -> names(word, input) ? PLACEHOLDER : word).toList());
  }

  private static TestCommand of(String name, List<String> arguments) throws OracleException {
    Path program =
        Programs.find(name)
            .orElseThrow(
                () ->
                    new OracleException(
                        name
                            + (name.contains("/")
                                ? ": no such file"
                                : ": no such file, and no such command on PATH")));
    try {
      return new TestCommand(
          program, Stream.concat(Programs.starter(program).stream(), arguments.stream()).toList());
    } catch (IOException e) {
      throw new OracleException(name + ": cannot read it: " + e.getMessage());
    }
  }

  private static boolean names(String word, Optional<Path> input) {
    try {
      return input.isPresent() && Files.isSameFile(Path.of(word), input.get());
    } catch (IOException | InvalidPathException notAFile) {
      return false;
    }
  }

  /** Braces that touch a pass name, as in {@code cse{}}, are that pass's empty options. */
  private static final Pattern PLACE = Pattern.compile("(?<![\\w-])\\{}");

  private static boolean holdsPlaceholder(String word) {
    return PLACE.matcher(word).find();
  }

  /** The script or executable. */
  public Path program() {
    return program;
  }

  /** The command line, with {@link #PLACEHOLDER} in it. */
  public List<String> words() {
    return words;
  }

  List<String> wordsFor(Path candidate) {
    List<String> filled = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      boolean shellCode =
          i > 1 && words.get(i - 1).matches("-\\w*c") && words.get(i - 2).matches("(.*/)?\\w*sh");
      String path = shellCode ? ShellWords.quote(candidate.toString()) : candidate.toString();
      filled.add(PLACE.matcher(words.get(i)).replaceAll(Matcher.quoteReplacement(path)));
    }
    return filled;
  }

  @Override
  public String toString() {
    return ShellWords.join(words);
  }
}
