package dev.irreduce.reducer.internal.input;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Turns a file's bytes into the UTF-8 that MLIR reads, or says what they are instead. */
final class Encodings {
  static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  private static final int SAMPLE_CHARACTERS = 512;

  /** The wider come first, since their marks start with those of the narrower. */
  private static final List<Wide> WIDE =
      List.of(
          new Wide("UTF-32LE", "\u00ff\u00fe\0\0", 0),
          new Wide("UTF-32BE", "\0\0\u00fe\u00ff", 3),
          new Wide(UTF_16LE.name(), "\u00ff\u00fe", 0),
          new Wide(UTF_16BE.name(), "\u00fe\u00ff", 1));

  private static final Map<String, String> NOT_TEXT =
      Map.of(
          "\u001f\u008b", "is compressed with gzip; unpack it first",
          "(\u00b5/\u00fd", "is compressed with zstd; unpack it first",
          "\u00fd7zXZ", "is compressed with xz; unpack it first",
          "PK\3\4", "is a zip archive; unpack it first",
          "BC\u00c0\u00de", "is LLVM bitcode, not MLIR",
          "\u007fELF", "is an executable or object file, not MLIR",
          "{\\rtf", "is rich text; save it as plain text");

  /**
   * An encoding whose units are as long as its mark.
   *
   * @param low which byte of a unit holds an ASCII character
   */
  private record Wide(String charset, String mark, int low) {
    /** Whether most of the first units are ASCII characters in this encoding. */
    boolean fits(String raw) {
      int units = Math.min(raw.length() / mark.length(), SAMPLE_CHARACTERS);
      return IntStream.range(0, units).filter(unit -> isAscii(raw, unit)).count() * 2 > units;
    }

    private boolean isAscii(String raw, int unit) {
      for (int i = 0; i < mark.length(); i++) {
        if ((raw.charAt(unit * mark.length() + i) == 0) == (i == low)) {
          return false;
        }
      }
      return true;
    }
  }

  private Encodings() {}

  static Source toUtf8(Source source, Consumer<String> notes) {
    String raw = source.raw();
    NOT_TEXT.forEach(
        (magic, what) -> InputErrors.require(!raw.startsWith(magic), source.name() + ": " + what));
    Source narrow =
        WIDE.stream()
            .filter(wide -> raw.startsWith(wide.mark()))
            .findFirst()
            .or(() -> WIDE.stream().filter(wide -> wide.fits(raw)).findFirst())
            .map(wide -> convert(source, wide, notes))
            .orElse(source);
    if (!narrow.raw().startsWith(BYTE_ORDER_MARK)) {
      return narrow;
    }
    notes.accept("skipped a byte order mark");
    return narrow.withRaw(narrow.raw().substring(BYTE_ORDER_MARK.length()));
  }

  private static Source convert(Source source, Wide wide, Consumer<String> notes) {
    ByteBuffer bytes = ByteBuffer.wrap(source.bytes());
    bytes.position(source.raw().startsWith(wide.mark()) ? wide.mark().length() : 0);
    try {
      String text = Charset.forName(wide.charset()).newDecoder().decode(bytes).toString();
      notes.accept("converted from " + wide.charset() + " to UTF-8");
      return Source.of(source.name(), text);
    } catch (CharacterCodingException broken) {
      throw new InputException(
          source.name()
              + ": starts as "
              + wide.charset()
              + ", but is cut short or changes its encoding by byte "
              + bytes.position()
              + "; save it as UTF-8");
    }
  }
}
