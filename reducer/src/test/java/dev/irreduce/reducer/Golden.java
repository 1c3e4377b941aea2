package dev.irreduce.reducer;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A file of testdata/edits, which is named for one kind of edit. Lines of {@code ===} divide it
 * into three parts: the input, the result, and the tags. Before the input, lines of {@code //
 * needs: TEXT} say what the oracle wants to see in a candidate.
 *
 * @param tags the tag of each edit that is proposed for the input, and then of each step, which may
 *     hold several edits and the removal of what they leave unused
 */
public record Golden(Path file, String header, String input, String expected, String tags) {
  public static final String SEPARATOR = "===\n";

  public static List<Golden> all() throws IOException {
    List<Golden> all = new ArrayList<>();
    try (Stream<Path> files = Files.list(Tools.ROOT.resolve("testdata/edits"))) {
      for (Path file : files.sorted().toList()) {
        String[] parts = Files.readString(file).split(SEPARATOR, 3);
        String header =
            parts[0]
                .lines()
                .takeWhile(line -> line.matches("// (needs|suspect|interpreted|dialects): .*"))
                .map(line -> line + "\n")
                .collect(joining());
        all.add(
            new Golden(
                file,
                header,
                parts[0].substring(header.length()),
                parts[1],
                parts.length > 2 ? parts[2] : ""));
      }
    }
    return all;
  }

  public String edit() {
    return file.getFileName().toString().replaceAll("\\..*", "");
  }

  public List<String> values(String key) {
    return header
        .lines()
        .filter(line -> line.startsWith("// " + key + ": "))
        .map(line -> line.substring(key.length() + 5))
        .toList();
  }

  @Override
  public String toString() {
    return file.getFileName().toString();
  }
}
