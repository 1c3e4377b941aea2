package dev.irreduce.reducer.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.irreduce.reducer.InputException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * A file of JSON lines that is only appended to. A last line without a line break counts as not
 * written.
 */
public final class JsonLines {
  private JsonLines() {}

  /** The whole lines; none if there is no file. */
  public static List<String> read(Path file) throws IOException {
    String text = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    int end = text.lastIndexOf('\n');
    return end < 0 ? List.of() : List.of(text.substring(0, end).split("\n", -1));
  }

  /** Hands over each line. One that cannot be read is an error that names it. */
  public static void forEach(Path file, Consumer<JsonNode> reader) throws IOException {
    int number = 0;
    for (String line : read(file)) {
      number++;
      try {
        reader.accept(Json.parse(line));
      } catch (IllegalArgumentException e) {
        throw new InputException(file + ":" + number + ": is damaged: " + e.getMessage());
      }
    }
  }

  /**
   * Hands over each line that can be read, and returns how many cannot. A loss of power can turn
   * lines that were not synced into zero bytes, line breaks included, so a whole line may follow
   * those.
   */
  public static int forEachSound(Path file, Consumer<JsonNode> reader) throws IOException {
    int damaged = 0;
    for (String line : read(file)) {
      int start = line.lastIndexOf('\0') + 1;
      try {
        reader.accept(Json.parse(line.substring(start)));
        damaged += start > 0 ? 1 : 0;
      } catch (IllegalArgumentException unreadable) {
        damaged++;
      }
    }
    return damaged;
  }

  /** Cuts off a line that a crash or a full disk has torn. */
  public static void mend(Path file) throws IOException {
    if (Files.exists(file)) {
      try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
        long end = open.length();
        for (; end > 0; end--) {
          open.seek(end - 1);
          if (open.read() == '\n') {
            break;
          }
        }
        open.setLength(end);
      }
    }
  }

  public static void append(Path file, Object line) {
    append(file, line, true);
  }

  /** A line that is not synced survives the end of the process, but maybe not a loss of power. */
  public static void append(Path file, Object line, boolean sync) {
    try {
      DurableFiles.write(file, (line + "\n").getBytes(UTF_8), true, sync);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
