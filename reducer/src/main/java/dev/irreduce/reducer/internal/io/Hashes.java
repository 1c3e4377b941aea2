package dev.irreduce.reducer.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.codec.digest.DigestUtils;

/** SHA-256, in hexadecimal. */
public final class Hashes {
  private Hashes() {}

  public static String of(byte[] bytes) {
    return DigestUtils.sha256Hex(bytes);
  }

  public static String of(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return DigestUtils.sha256Hex(in);
    }
  }

  public static String of(String text) {
    return of(text.getBytes(UTF_8));
  }
}
