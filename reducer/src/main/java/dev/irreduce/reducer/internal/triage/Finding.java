package dev.irreduce.reducer.internal.triage;

import dev.irreduce.reducer.internal.io.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import org.apache.commons.io.FilenameUtils;

/**
 * One of the user's files, and what the test did on it.
 *
 * @param file as the user would name it
 * @param place its absolute path, by which it is known the next night
 * @param hash of its bytes; empty if they could not be read
 */
record Finding(String file, String place, String hash, long bytes, Sighting sighting) {
  /** Small files are the cheapest to reduce. */
  static final Comparator<Finding> SMALLEST_FIRST =
      Comparator.comparingLong(Finding::bytes).thenComparing(Finding::place);

  static String placeOf(Path file) {
    return file.toAbsolutePath().normalize().toString();
  }

  /** The same for a file that has moved to another folder. */
  String identity() {
    return identityOf(place, hash);
  }

  static String identityOf(String place, String hash) {
    return FilenameUtils.getName(place) + " " + hash;
  }

  /** Whether the file is still as it was when the test ran. */
  boolean isIntact() {
    try {
      return Files.isRegularFile(Path.of(place)) && Hashes.of(Path.of(place)).equals(hash);
    } catch (IOException | InvalidPathException unreadable) {
      return false;
    }
  }
}
