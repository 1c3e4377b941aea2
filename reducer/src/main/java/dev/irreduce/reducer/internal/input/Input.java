package dev.irreduce.reducer.internal.input;

import dev.irreduce.oracles.Failure;
import dev.irreduce.oracles.Signal;
import dev.irreduce.parser.Problem;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A text to reduce.
 *
 * @param file where it came from, unless it was piped or given as a program
 * @param lackOfIr set if the text is only a log or prose
 */
public record Input(Source source, Optional<Path> file, Optional<Problem> lackOfIr) {
  private static final Pattern IR_FILE =
      Pattern.compile("(?i)[^.].*\\.(mlir|mlirbc|ttir|ttgir|tileir)");
  private static final Pattern BYTECODE_SUFFIX = Pattern.compile("\\.(mlirbc|bc)$");
  private static final Pattern FENCE_LINE = Pattern.compile("(?md)^ *```[\\w ]*");
  private static final Pattern INDENTATION = Pattern.compile("(?md)^ *+(?=\\S|\t+\\S)");

  public Input(Source source, Optional<Path> file) {
    this(source, file, Optional.empty());
  }

  /** Whether a path is a file whose extension says that it holds IR. */
  public static boolean isIrFile(Path file) {
    return IR_FILE.matcher(String.valueOf(file.getFileName())).matches()
        && Files.isRegularFile(file);
  }

  /** The bytes of a file, unconverted. */
  public static Source read(Path file) {
    try {
      InputErrors.require(!Files.isDirectory(file), file + ": is a folder, not a file");
      if (Files.isRegularFile(file)) {
        InputLimits.requireSize(file.toString(), Files.size(file));
        return Source.read(file);
      }
      try (InputStream stream = Files.newInputStream(file)) {
        return read(file.toString(), stream);
      }
    } catch (IOException e) {
      throw new InputException(e);
    }
  }

  public static Source read(String name, InputStream stream) throws IOException {
    byte[] bytes = stream.readNBytes(InputLimits.BYTES);
    InputLimits.requireSize(name, bytes.length + (stream.read() < 0 ? 0L : 1L));
    return Source.of(name, bytes);
  }

  /**
   * Reads a file that is not IR, such as a manifest, as UTF-8 with plain spaces. If it was pasted
   * with its code fence, or indented as a whole, that is undone. Its lines keep their numbers.
   */
  public static Source readText(Path file, Consumer<String> notes) {
    Source text = InputConverter.readable(read(file), note -> notes.accept(file + ": " + note));
    String raw = text.raw().replace(Source.encode("\u00a0"), " ");
    if (raw.stripLeading().startsWith("```")) {
      raw = FENCE_LINE.matcher(raw).replaceAll("");
    }
    String indent =
        INDENTATION
            .matcher(raw)
            .results()
            .map(MatchResult::group)
            .min(Comparator.naturalOrder())
            .orElse("");
    return text.withRaw(indent.isEmpty() ? raw : raw.replaceAll("(?md)^" + indent, ""));
  }

  /** Reads a log, with its lines as the compiler printed them. */
  public static Source readLog(Path file, LoadSettings settings) {
    return InputConverter.asPrinted(
        read(file), settings.facts(), note -> settings.notes().accept(file + ": " + note));
  }

  /** This input, converted to MLIR text. */
  public Input through(InputConverter intake) throws IOException, InterruptedException {
    InputConverter.Text text = intake.accept(source);
    text.lackOfIr().ifPresent(problem -> intake.notes().accept(problem.toString()));
    // Bytecode has become text, so model.mlirbc becomes model.mlir.
    String name =
        Bytecode.isIn(source) && !intake.asIs()
            ? BYTECODE_SUFFIX.matcher(source.name()).replaceFirst(".mlir")
            : source.name();
    return new Input(text.source().named(name), file, text.lackOfIr());
  }

  /**
   * Refuses a text with no IR, unless the test dies of it. Any compiler rejects such a text, and to
   * reduce that rejection would look like a result.
   */
  public void requireIrUnless(Optional<Failure> failure) {
    Set<Signal> deaths = Set.of(Signal.CRASH, Signal.ASSERTION, Signal.HANG);
    InputErrors.require(
        lackOfIr.isEmpty() || failure.map(Failure::signal).filter(deaths::contains).isPresent(),
        source.name()
            + ": no IR was found in it, and the test does not crash on it; give the file that holds"
            + " the IR, or add --as-is to reduce this text anyway");
  }

  public String fileName() {
    return String.valueOf(Path.of(source.name()).getFileName());
  }

  /** {@code NAME.reduced.EXT}, beside the input. */
  public Path defaultOutput() {
    String name = fileName();
    int dot = name.lastIndexOf('.');
    return Path.of(source.name())
        .resolveSibling(
            dot <= 0
                ? name + ".reduced.mlir"
                : name.substring(0, dot) + ".reduced" + name.substring(dot));
  }
}
