package dev.irreduce.reducer.internal.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;

/** Fills in the Mustache templates that ship as resources beside a class. */
public final class Templates {
  private Templates() {}

  /** Two braces escape a value for HTML, and three do not. An empty string counts as false. */
  public static String fill(Class<?> owner, String name, Map<String, ?> values) {
    return Mustache.compiler().emptyStringIsFalse(true).compile(read(owner, name)).execute(values);
  }

  static String read(Class<?> owner, String name) {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
