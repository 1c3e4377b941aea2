package dev.irreduce.reducer.internal.input;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonEncoding;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.InputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.function.Consumer;

/** Converts UTF-16 and UTF-32 to UTF-8. Any other file keeps its bytes, as MLIR reads bytes. */
final class Encodings {
  private Encodings() {}

  static Source toUtf8(Source file, Consumer<String> notes) {
    JsonEncoding encoding = detect(file);
    if (encoding == JsonEncoding.UTF8) {
      return file;
    }
    String charset = encoding.getJavaName();
    ByteBuffer bytes = ByteBuffer.wrap(file.bytes());
    try {
      String text = Charset.forName(charset).newDecoder().decode(bytes).toString();
      notes.accept("converted from " + charset + " to UTF-8");
      return Source.of(file.name(), text.replaceFirst("^\ufeff", ""));
    } catch (CharacterCodingException broken) {
      throw new InputException(
          file.name()
              + ": starts as "
              + charset
              + ", but is cut short or changes its encoding by byte "
              + bytes.position()
              + "; save it as UTF-8");
    }
  }

  /** Jackson tells the encoding from the first four bytes, with or without a byte order mark. */
  private static JsonEncoding detect(Source file) {
    byte[] start = file.withRaw(file.raw().substring(0, Math.min(4, file.raw().length()))).bytes();
    try (IOContext context =
        new IOContext(
            StreamReadConstraints.defaults(),
            StreamWriteConstraints.defaults(),
            ErrorReportConfiguration.defaults(),
            new BufferRecycler(),
            ContentReference.unknown(),
            false)) {
      return new ByteSourceJsonBootstrapper(context, start, 0, start.length).detectEncoding();
    } catch (IOException unknown) {
      throw new InputException(file.name() + ": is not text in UTF-8, UTF-16 or UTF-32");
    }
  }
}
