package dev.irreduce.reducer.internal.cli;

import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The text to reduce.
 *
 * @param file where it came from, unless it was piped
 */
record Input(Source source, Optional<Path> file) {
  private static final Pattern IR_FILE =
      Pattern.compile(
          "(?!.*\\.reduced\\.)[^.].*\\.(mlir|mlirbc|ttir|ttgir|tileir)", Pattern.CASE_INSENSITIVE);
  private static final Pattern BYTECODE_SUFFIX = Pattern.compile("\\.(mlirbc|bc)$");

  /** The named file; or else piped text; or else the only IR file in the current folder. */
  static Input find(@Nullable Path named, Console console, @Nullable Path output, Intake intake)
      throws IOException, InterruptedException {
    Input found = locate(named, console, output);
    Intake.Text text = intake.accept(found.source);
    text.lackOfIr().ifPresent(problem -> intake.notes().accept(problem.toString()));
    // What comes of bytecode is text, and should be named as text.
    String name =
        Bytecode.isIn(found.source) && !intake.asIs()
            ? BYTECODE_SUFFIX.matcher(found.source.name()).replaceFirst(".mlir")
            : found.source.name();
    return new Input(text.source().named(name), found.file);
  }

  private static Input locate(@Nullable Path named, Console console, @Nullable Path output)
      throws IOException {
    boolean dash = named != null && named.toString().equals("-");
    if (named != null && !dash) {
      return new Input(read(named), Optional.of(named));
    }
    Source piped = read("stdin.mlir", console.piped().orElse(InputStream.nullInputStream()));
    if (!piped.raw().isEmpty()) {
      return new Input(piped, Optional.empty());
    }
    if (dash) {
      throw Failure.badInput("nothing was piped to standard input");
    }
    try (Stream<Path> entries = Files.list(Path.of(""))) {
      List<Path> files =
          entries
              .filter(
                  file -> IR_FILE.matcher(file.toString()).matches() && Files.isRegularFile(file))
              .filter(
                  file ->
                      output == null
                          || !file.toAbsolutePath().equals(output.toAbsolutePath().normalize()))
              .sorted()
              .toList();
      if (files.size() != 1) {
        throw Failure.badInput(
            files.isEmpty()
                ? "no input: name a file, pipe one in, or run in a folder that holds one IR file"
                : "several IR files here ("
                    + files.stream().limit(5).map(Path::toString).collect(joining(", "))
                    + "); name the one to reduce");
      }
      return new Input(read(files.get(0)), Optional.of(files.get(0)));
    }
  }

  /** The bytes of a file, unconverted. */
  static Source read(Path file) {
    try {
      if (Files.isDirectory(file)) {
        throw Failure.badInput(file + ": is a folder, not a file");
      }
      if (Files.isRegularFile(file)) {
        Limits.requireSize(file.toString(), Files.size(file));
        return Source.read(file);
      }
      try (InputStream stream = Files.newInputStream(file)) {
        return read(file.toString(), stream);
      }
    } catch (IOException e) {
      throw Failure.badInput(Failure.describe(e));
    }
  }

  private static Source read(String name, InputStream stream) throws IOException {
    byte[] bytes = stream.readNBytes(Limits.BYTES);
    Limits.requireSize(name, bytes.length + (stream.read() < 0 ? 0L : 1L));
    return Source.of(name, bytes);
  }

  String fileName() {
    return String.valueOf(Path.of(source.name()).getFileName());
  }

  /** {@code NAME.reduced.EXT}, beside the input. */
  Path defaultOutput() {
    String name = fileName();
    int dot = name.lastIndexOf('.');
    return Path.of(source.name())
        .resolveSibling(
            dot <= 0
                ? name + ".reduced.mlir"
                : name.substring(0, dot) + ".reduced" + name.substring(dot));
  }
}
