package dev.irreduce.oracles.internal.process;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What a process did.
 *
 * @param status as a shell reports it: 128 + N after signal N, 126 or 127 if it could not start
 */
public record Execution(
    Launch launch, Ending ending, int status, String stdout, String stderr, Duration time) {
  /** Why a process stopped. */
  public enum Ending {
    EXITED,
    TIMED_OUT,
    OUT_OF_MEMORY,
    NOT_STARTED
  }

  private static final Pattern MISSING_PROGRAM =
      Pattern.compile(
          "not found|No such file|Permission denied|bad interpreter|cannot execute|error while"
              + " loading shared");
  private static final Pattern MISSING_SUPPORT =
      Pattern.compile("^(reduce: cannot run: |ModuleNotFoundError: )", Pattern.MULTILINE);
  private static final Pattern SHELL_COMPLAINT =
      Pattern.compile(
          "^.{1,400}: (line )?\\d+: \\S+: ((command )?not found|No such file or directory)$",
          Pattern.MULTILINE);
  private static final Pattern MISSING_FILE =
      Pattern.compile(
          "No such file|can't open|cannot open|: (command )?not found$", Pattern.MULTILINE);

  /** Whether the test itself is broken, so that its status says nothing about the candidate. */
  public boolean couldNotRun() {
    return ending == Ending.NOT_STARTED
        || (ending == Ending.EXITED
            && status != 0
            && (status == 126 || status == 127 ? MISSING_PROGRAM : MISSING_SUPPORT)
                .matcher(stderr)
                .find());
  }

  /** Whether a shell complained of a missing program, whatever the exit status was. */
  public boolean missesAProgram() {
    return SHELL_COMPLAINT.matcher(stderr).find();
  }

  /** Whether it complained of a missing file, as a test does that needs another folder. */
  public boolean missesAFile() {
    return MISSING_FILE.matcher(stderr).find();
  }

  /** Both streams. */
  public String output() {
    return stdout.isEmpty() || stderr.isEmpty() ? stdout + stderr : stdout + "\n" + stderr;
  }

  /** The ending in a few words. */
  public String summary() {
    return switch (ending) {
      case EXITED -> "exit " + status;
      case TIMED_OUT -> "timeout";
      case OUT_OF_MEMORY -> "memory limit";
      case NOT_STARTED -> "could not start: " + stderr.strip();
    };
  }

  /** For a test that could not run, the reason in a line. */
  public String complaint() {
    return ending == Ending.NOT_STARTED
        ? summary()
        : summary() + ": " + output().strip().lines().reduce((first, last) -> last).orElse("");
  }

  /** The command, folder, status and output, for a person who must find out what went wrong. */
  public String transcript() {
    List<String> lines =
        output()
            .lines()
            .map(line -> line.length() > 300 ? line.substring(0, 300) + "..." : line)
            .toList();
    List<String> shown = new ArrayList<>(lines);
    if (lines.size() > 30) {
      shown = new ArrayList<>(lines.subList(0, 20));
      shown.add("... " + (lines.size() - 30) + " more lines ...");
      shown.addAll(lines.subList(lines.size() - 10, lines.size()));
    }
    return "  command: "
        + ShellWords.join(launch.command())
        + "\n  folder:  "
        + launch.folder()
        + "\n  result:  "
        + summary()
        + "\n  output:  "
        + (shown.isEmpty()
            ? "(none)"
            : String.join("\n           ", shown).replaceAll("[\\p{Cc}&&[^\t\n]]", "?"));
  }
}
