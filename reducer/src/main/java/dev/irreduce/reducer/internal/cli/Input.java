package dev.irreduce.reducer.internal.cli;

import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.Source;
import java.io.IOException;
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
      Pattern.compile("(?!.*\\.reduced\\.)[^.].*\\.(mlir|ttir|ttgir|tileir)");
  private static final String BYTECODE_MAGIC = "ML\u00efR";

  /** The named file; or else piped text; or else the only IR file in the current folder. */
  static Input find(@Nullable Path named, Console console, @Nullable Path output)
      throws IOException {
    boolean dash = named != null && named.toString().equals("-");
    if (named != null && !dash) {
      return new Input(readIr(named), Optional.of(named));
    }
    byte[] piped =
        console.piped().isPresent() ? console.piped().orElseThrow().readAllBytes() : new byte[0];
    if (piped.length > 0) {
      return new Input(requireText(Source.of("stdin.mlir", piped)), Optional.empty());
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
      return new Input(readIr(files.get(0)), Optional.of(files.get(0)));
    }
  }

  static Source readIr(Path file) {
    return requireText(read(file));
  }

  static Source read(Path file) {
    try {
      if (Files.isDirectory(file)) {
        throw Failure.badInput(file + ": is a folder, not a file");
      }
      return Source.read(file);
    } catch (IOException e) {
      throw Failure.badInput(Failure.describe(e));
    }
  }

  private static Source requireText(Source source) {
    if (source.raw().startsWith(BYTECODE_MAGIC)) {
      throw Failure.badInput(
          source.name() + ": is MLIR bytecode; print it as text with your opt tool first");
    }
    if (source.raw().startsWith("\u00ff\u00fe") || source.raw().startsWith("\u00fe\u00ff")) {
      throw Failure.badInput(
          source.name() + ": is UTF-16, which MLIR does not read; save it as UTF-8");
    }
    Failure.require(
        source.raw().indexOf('\n') >= 0 || source.raw().stripTrailing().indexOf('\r') < 0,
        source.name() + ": its lines end in CR alone; convert them to LF");
    return source;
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
