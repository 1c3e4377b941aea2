package dev.irreduce.oracles.internal.process;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Removes scratch folders. */
public final class Folders {
  private Folders() {}

  /** Deletes as much of a tree as it can, without following links. */
  public static void delete(Path tree) {
    if (Files.isDirectory(tree, LinkOption.NOFOLLOW_LINKS)) {
      File folder = tree.toFile();
      // A test may have made its own folder read-only.
      if (folder.setWritable(true) && folder.setExecutable(true) && folder.setReadable(true)) {
        for (File child : requireNonNullElse(folder.listFiles(), new File[0])) {
          delete(child.toPath());
        }
      }
    }
    try {
      Files.deleteIfExists(tree);
    } catch (IOException stuck) {
      // A leftover scratch file is no reason to lose a run.
    }
  }
}
