package dev.irreduce.oracles.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Finds out how to start a user's program or script. */
public final class Programs {
  private Programs() {}

  /** A program by its path from a folder, or by its name on {@code PATH}. */
  public static Optional<Path> find(String name, Path directory) {
    if (name.contains("/")) {
      return Optional.of(directory.resolve(name).toAbsolutePath()).filter(Files::isRegularFile);
    }
    return Arrays.stream(
            requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1))
        .map(folder -> directory.resolve(folder).resolve(name).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  /** Whether a script's #! line ends in CR LF, which makes its interpreter's name wrong. */
  public static boolean hasWindowsLineEndings(Path file) {
    try {
      return startOf(file).matches("(?s)#![^\\n]*\\r\\n.*");
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** Whether a program is named as {@code mlir-opt} and {@code my-opt-22} are. */
  public static boolean isOptTool(Path program) {
    return String.valueOf(program.getFileName()).matches(".*-opt(-\\d+)?");
  }

  /** Whether a program is machine code, and so no script that could do anything. */
  public static boolean isBinary(Path program) {
    try {
      return startOf(program).indexOf('\0') >= 0;
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static String startOf(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(512), ISO_8859_1);
    }
  }

  /** The words that run a file, through its interpreter if it lacks the run bit or a #! line. */
  public static List<String> starter(Path file) throws IOException {
    String start;
    try {
      start = startOf(file);
    } catch (AccessDeniedException unreadable) {
      return List.of(file.toString());
    }
    boolean binary = start.indexOf('\0') >= 0;
    if (binary || (start.startsWith("#!") && Files.isExecutable(file))) {
      return List.of(file.toString());
    }
    List<String> words = new ArrayList<>();
    if (start.startsWith("#!")) {
      words.addAll(
          List.of(start.substring(2).lines().findFirst().orElse("").strip().split("\\s+", 2)));
    } else {
      words.add(
          file.toString().endsWith(".py")
              ? "python3"
              : find("bash", Path.of("")).isPresent() ? "bash" : "sh");
    }
    words.add(file.toString());
    return words;
  }
}
