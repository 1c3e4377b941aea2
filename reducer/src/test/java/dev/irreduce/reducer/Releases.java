package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What each release has promised, as kept in {@code testdata/releases}. */
public final class Releases {
  private static final Path ALL = Tools.ROOT.resolve("testdata/releases");

  private Releases() {}

  static List<Path> folders() throws IOException {
    try (Stream<Path> entries = Files.list(ALL)) {
      List<Path> folders = entries.filter(Files::isDirectory).sorted().toList();
      assertThat(folders).isNotEmpty();
      return folders;
    }
  }

  /** The releases that have controls, triage, explanations, guesses and launches. */
  static List<Path> foldersSince020() throws IOException {
    return folders().stream().filter(release -> !release.endsWith("0.1.0")).toList();
  }

  /**
   * Asserts that every line of each release's baseline is still among these. With {@code
   * -Dbaselines=write}, they first become the baseline of the current version.
   */
  public static void assertKept(String baseline, Collection<String> lines) throws IOException {
    assertThat(lines).isNotEmpty();
    if (System.getProperty("baselines", "").equals("write")) {
      Path file = ALL.resolve(Reducer.version()).resolve(baseline);
      Files.createDirectories(file.getParent());
      Files.write(file, new TreeSet<>(lines));
    }
    List<Path> files =
        folders().stream().map(release -> release.resolve(baseline)).filter(Files::exists).toList();
    assertThat(files).as("releases that have %s", baseline).isNotEmpty();
    for (Path file : files) {
      assertThat(Files.readAllLines(file).stream().filter(line -> !lines.contains(line)))
          .as("released in %s, and now gone or changed", ALL.relativize(file))
          .isEmpty();
    }
  }
}
