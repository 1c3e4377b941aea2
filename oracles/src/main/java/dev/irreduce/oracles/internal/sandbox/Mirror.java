package dev.irreduce.oracles.internal.sandbox;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/** Fills a call's fresh folder with links to the entries of the user's folder. */
final class Mirror {
  private static final int MOST_COPIES = 100;
  private static final long MOST_COPIED_BYTES = 8 << 20;

  private Mirror() {}

  /**
   * Links every entry but the candidate.
   *
   * @param crowded whether other calls run at the same time. The newest plain files are then
   *     copied. They may be scratch files from a run of the test by hand, and through links all
   *     calls would write to the same ones
   */
  static void make(Path from, Path to, String candidate, boolean crowded) throws IOException {
    Map<Path, Long> changed = new HashMap<>();
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(from, entry -> !entry.endsWith(candidate))) {
      entries.forEach(entry -> changed.put(entry, crowded ? entry.toFile().lastModified() : 0));
    }
    int copies = 0;
    long room = MOST_COPIED_BYTES;
    for (Path entry :
        changed.keySet().stream()
            .sorted(Comparator.comparing(changed::get, Comparator.reverseOrder()))
            .toList()) {
      Path target = to.resolve(from.relativize(entry));
      long size =
          crowded && copies < MOST_COPIES && isPlain(entry)
              ? entry.toFile().length()
              : Long.MAX_VALUE;
      if (size <= room && copy(entry, target)) {
        copies++;
        room -= size;
      } else {
        Files.createSymbolicLink(target, entry);
      }
    }
  }

  /** Executables are never copied, because a program may look for its own files beside itself. */
  private static boolean isPlain(Path entry) {
    return Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)
        && !Files.isExecutable(entry)
        && Files.isReadable(entry);
  }

  private static boolean copy(Path entry, Path target) throws IOException {
    try {
      // An empty file may be this process's lock, which opening and closing it would release.
      if (Files.size(entry) == 0) {
        Files.createFile(target);
      } else {
        Files.copy(entry, target);
      }
      return true;
    } catch (NoSuchFileException replacedMeanwhile) {
      return false;
    }
  }
}
