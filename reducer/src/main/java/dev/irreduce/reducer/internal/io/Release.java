package dev.irreduce.reducer.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Which release this is. */
public final class Release {
  private Release() {}

  /**
   * The build writes it into a resource, which unlike a manifest survives being put in another jar.
   */
  public static String version() {
    try (InputStream in = requireNonNull(Release.class.getResourceAsStream("version.txt"))) {
      return new String(in.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
