package dev.irreduce.oracles.internal.sandbox;

import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.process.Programs;
import dev.irreduce.oracles.internal.process.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A user's script or command line, and where the candidate goes in it. */
public final class TestCommand {
  /** Stands for the candidate's path. Without it, the path is the last argument. */
  public static final String PLACEHOLDER = "{}";

  /** Stands for the candidate too, as in a RUN line, if nothing else in the command does. */
  public static final String LIT_PLACEHOLDER = "%s";

  /** Braces that touch a pass name, as in {@code cse{}}, are that pass's empty options. */
  private static final Pattern PLACE = Pattern.compile("(?<![\\w-])\\{}");

  private static final Pattern SHELL_WORD = Pattern.compile("[^\\s|&;<>()'\"]+");

  private final Path program;
  private final List<String> words;

  private final Map<String, String> environment;
  private final String shown;

  private TestCommand(
      Path program, List<String> words, Map<String, String> environment, String shown) {
    this.program = program;
    this.words = words;
    this.environment = environment;
    this.shown = shown;
  }

  private TestCommand(Path program, List<String> words) {
    this(
        program,
        words.stream().anyMatch(TestCommand::holdsPlaceholder)
            ? List.copyOf(words)
            : Stream.concat(words.stream(), Stream.of(PLACEHOLDER)).toList(),
        Map.of(),
        "");
  }

  /**
   * A line of shell. The candidate goes at the placeholder or the input's path, or else at the end.
   */
  public static TestCommand shell(String line, Optional<Path> input, Path directory) {
    String code = withPlaceholder(line, input, directory);
    return shell(code, !holdsPlaceholder(code));
  }

  /** A command whose program has been found already, as {@link #words} returns it. */
  public static TestCommand exactly(List<String> words) {
    return new TestCommand(Path.of(words.get(0)), words);
  }

  public static TestCommand shell(String line, boolean appendCandidate) {
    return new TestCommand(
        Path.of("/bin/sh"),
        List.of("/bin/sh", "-c", appendCandidate ? line + " " + PLACEHOLDER : line));
  }

  private static String withPlaceholder(String line, Optional<Path> input, Path directory) {
    String code = replacing(line, word -> names(word, input, directory));
    return holdsPlaceholder(code) || code.contains("printf")
        ? code
        : replacing(code, LIT_PLACEHOLDER::equals);
  }

  private static String replacing(String line, Predicate<String> isCandidate) {
    return SHELL_WORD
        .matcher(line)
        .replaceAll(
            word ->
                Matcher.quoteReplacement(
                    isCandidate.test(word.group()) ? PLACEHOLDER : word.group()));
  }

  private static boolean isShellCode(List<String> words, int i) {
    return i > 1 && words.get(i - 1).matches("-\\w*c") && isShell(words.get(i - 2));
  }

  /** Whether a program is a shell, going by its name. */
  public static boolean isShell(String program) {
    return program.matches("(.*/)?(a|c|da|fi|k|mk|r?ba|tc|ya|z)?sh");
  }

  /** The same command with one more environment variable. */
  public TestCommand with(String variable, String value) {
    Map<String, String> more = new TreeMap<>(environment);
    more.put(variable, value);
    return new TestCommand(program, words, more, shown);
  }

  /** The same command, shown to the user by this text, because its words are temporary paths. */
  public TestCommand shownAs(String description) {
    return new TestCommand(program, words, environment, description);
  }

  Map<String, String> environment() {
    return environment;
  }

  /** A script, looked for in the given folder and then on {@code PATH}. */
  public static TestCommand script(String script, List<String> arguments, Path directory)
      throws OracleException {
    Path here = directory.resolve(script).toAbsolutePath();
    return of(Files.isRegularFile(here) ? here.toString() : script, arguments, directory);
  }

  /** A command line from the current folder. */
  public static TestCommand command(List<String> words, Optional<Path> input)
      throws OracleException {
    return command(words, input, Path.of(""));
  }

  /** A command line, in which the path of the input also stands for the candidate. */
  public static TestCommand command(List<String> words, Optional<Path> input, Path directory)
      throws OracleException {
    List<String> arguments =
        IntStream.range(1, words.size())
            .mapToObj(
                i ->
                    isShellCode(words, i)
                        ? withPlaceholder(words.get(i), input, directory)
                        : names(words.get(i), input, directory) ? PLACEHOLDER : words.get(i))
            .toList();
    boolean placed = arguments.stream().anyMatch(TestCommand::holdsPlaceholder);
    return of(
        words.get(0),
        arguments.stream()
            .map(word -> !placed && word.equals(LIT_PLACEHOLDER) ? PLACEHOLDER : word)
            .toList(),
        directory);
  }

  private static TestCommand of(String name, List<String> arguments, Path directory)
      throws OracleException {
    Path program =
        Programs.find(name, directory)
            .orElseThrow(() -> new OracleException(name + whyNotFound(name, directory)));
    try {
      return new TestCommand(
          program, Stream.concat(Programs.starter(program).stream(), arguments.stream()).toList());
    } catch (IOException e) {
      throw new OracleException(name + ": cannot read it: " + e.getMessage());
    }
  }

  private static String whyNotFound(String name, Path directory) {
    if (!name.contains("/") && Files.isRegularFile(directory.resolve(name))) {
      return ": no such command on PATH; for the file here, write ./" + name;
    }
    return (name.contains("/") ? ": no such file" : ": no such file, and no such command on PATH")
        + (name.contains(" ")
            ? ". Give a script's arguments with --oracle-arg, or a command's words after --"
            : "");
  }

  private static boolean names(String word, Optional<Path> input, Path directory) {
    try {
      // Equal paths are the same file even if it has since been deleted.
      return input.isPresent()
          && Files.isSameFile(
              directory.resolve(word).toAbsolutePath().normalize(),
              input.get().toAbsolutePath().normalize());
    } catch (IOException | InvalidPathException notAFile) {
      return false;
    }
  }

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

  /** Whether the command needs nothing from a running {@code reduce}, so that anyone can run it. */
  public boolean standsAlone() {
    return shown.isEmpty();
  }

  /** The {@link #words}, behind {@code env} if the command has variables of its own. */
  public List<String> wordsWithEnvironment() {
    Stream<String> settings =
        environment.entrySet().stream().map(entry -> entry.getKey() + "=" + entry.getValue());
    return environment.isEmpty()
        ? words
        : Stream.of(Stream.of("env"), settings, words.stream()).flatMap(part -> part).toList();
  }

  public List<String> wordsFor(Path candidate) {
    return fill(words, candidate.toString(), ShellWords.quote(candidate.toString()));
  }

  /** Puts {@code plain} at each placeholder, but {@code quoted} at those in a shell's code. */
  public static List<String> fill(List<String> words, String plain, String quoted) {
    List<String> filled = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      String path = isShellCode(words, i) ? quoted : plain;
      filled.add(PLACE.matcher(words.get(i)).replaceAll(Matcher.quoteReplacement(path)));
    }
    return filled;
  }

  @Override
  public String toString() {
    return !shown.isEmpty()
        ? shown
        : environment.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + ShellWords.quote(entry.getValue()) + " ")
                .collect(joining())
            + ShellWords.join(words);
  }
}
