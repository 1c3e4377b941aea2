package dev.irreduce.reducer.internal.cli;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A command line. What follows {@code --} is the user's own command, which picocli must not read.
 */
record Arguments(List<String> all) {
  private static final Set<String> WITHOUT_A_COMMAND =
      Set.of("check", "eval", "learn", "resume", "verify", "report", "dump", "diff", "passes");

  String[] options() {
    return all.subList(0, split()).toArray(String[]::new);
  }

  Optional<List<String>> command() {
    return split() == all.size()
        ? Optional.empty()
        : Optional.of(all.subList(split() + 1, all.size()));
  }

  private int split() {
    return all.contains("--") && !WITHOUT_A_COMMAND.contains(all.get(0))
        ? all.indexOf("--")
        : all.size();
  }
}
