package dev.irreduce.reducer;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A file of testdata/edits: lines {@code // needs: TEXT} for what the oracle wants, the input, a
 * line of {@code ===}, and what the edit that the file is named for makes of it.
 */
public record Golden(Path file, String header, String input, String expected) {
  public static final String SEPARATOR = "===\n";

  public static List<Golden> all() throws IOException {
    List<Golden> all = new ArrayList<>();
    try (Stream<Path> files = Files.list(Tools.ROOT.resolve("testdata/edits"))) {
      for (Path file : files.sorted().toList()) {
        String[] halves = Files.readString(file).split(SEPARATOR, 2);
        String header =
            halves[0]
                .lines()
                .takeWhile(line -> line.matches("// (needs|suspect|dialects): .*"))
                .map(line -> line + "\n")
                .collect(joining());
        all.add(new Golden(file, header, halves[0].substring(header.length()), halves[1]));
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
