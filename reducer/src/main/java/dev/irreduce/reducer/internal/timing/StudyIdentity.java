package dev.irreduce.reducer.internal.timing;

import dev.irreduce.oracles.internal.tool.ToolRunner;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Tells apart two studies whose times must not be mixed. */
final class StudyIdentity {
  private static final Pattern SOURCE =
      Pattern.compile("(?i).*\\.(c|cc|cpp|cxx|cu|h|hpp|f|f90|ll|\\w*ir|py|sh)");

  /** A word of a shell command, with the {@code -o} or {@code >} that makes it an output. */
  private static final Pattern WORD = Pattern.compile("(-o\\s+|>\\s*)?([^\\s|&;<>()'\"\\x00]+)");

  /** It changes on another machine, and after a restart, which may have lost part of a build. */
  private static final Path BOOT = Path.of("/proc/sys/kernel/random/boot_id");

  private StudyIdentity() {}

  /**
   * The settings, the machine, and the size and age of each program and source file that the words
   * name. Other files may be ones that the study writes.
   */
  static String of(String settings, List<String> words, ToolRunner shell) throws IOException {
    Set<String> names = new TreeSet<>(words);
    List<MatchResult> parts = WORD.matcher(String.join(" ", words)).results().toList();
    parts.forEach(part -> names.add(part.group(2)));
    parts.stream()
        .filter(part -> part.group(1) != null)
        .forEach(output -> names.removeAll(Set.of(output.group(2), "./" + output.group(2))));

    StringBuilder identity = new StringBuilder(settings + words);
    identity.append(Files.exists(BOOT) ? Files.readString(BOOT) : "");
    for (String name : names) {
      File file = new File(name);
      if (!file.isFile() && !name.contains("\0")) {
        file = shell.find(name).map(Path::toFile).orElse(file);
      }
      if (file.isFile() && (file.canExecute() || SOURCE.matcher(name).matches())) {
        identity.append(List.of(file.getAbsolutePath(), file.length(), file.lastModified()));
      }
    }
    return identity.toString();
  }
}
