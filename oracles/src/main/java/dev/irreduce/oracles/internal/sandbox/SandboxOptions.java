package dev.irreduce.oracles.internal.sandbox;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.Optional;

/**
 * Where calls run, and how many at once.
 *
 * @param directory the user's folder, against which relative paths are read
 * @param scratch where to make a temporary folder; with a launcher, every node must see it
 * @param namespace whether local calls may run in a PID namespace of their own
 * @param slots the most tests that run at once
 * @param launcher a shell command, such as {@code srun}, that runs its arguments somewhere else
 */
public record SandboxOptions(
    Path directory, Path scratch, boolean namespace, int slots, Optional<String> launcher) {
  /** The folder for temporary files. */
  public static Path temporary() {
    return Path.of(
        requireNonNullElse(System.getenv("TMPDIR"), System.getProperty("java.io.tmpdir")));
  }

  /** One call at a time, on this machine and from the current folder. */
  public static SandboxOptions local(Path scratch, boolean namespace) {
    return new SandboxOptions(Path.of(""), scratch, namespace, 1, Optional.empty());
  }
}
