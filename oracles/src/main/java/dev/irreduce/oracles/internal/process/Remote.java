package dev.irreduce.oracles.internal.process;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs processes through a launcher such as {@code srun}.
 *
 * <p>The launcher is given a script in a shared folder. That script keeps the time and the timeout,
 * so a wait in the queue does not count, and puts marks around the output. A run without its
 * closing mark is the launcher's failure, whatever the exit status.
 */
public final class Remote {
  private static final String SCRIPT =
      """
      cd %1$s && [ -r %2$s ] || { echo "the scratch folder is not shared with $(uname -n)" >&2; exit 1; }
      export %3$s
      ulimit -c 0
      echo %4$s-start; echo %4$s-start >&2
      started=$(date +%%s%%N)
      %5$s sh -c '"$@"; exit $?' sh %6$s <%2$s
      end="%4$s-end $? $(($(date +%%s%%N) - started))"
      echo "$end"; echo "$end" >&2
      """;

  /** A node that is silent for this long after the timeout is taken as lost. */
  private static final Duration SILENCE = Duration.ofMinutes(1);

  private static final long POLL_MILLIS = 500;
  private static final long GRACE_SECONDS = 3;
  private static final int KILLED = 137;

  /** How srun and slurmstepd say that a process of the job went over its memory. */
  private static final Pattern OUT_OF_MEMORY =
      Pattern.compile("(?m)^srun: error: .*: Out Of Memory|Detected \\d+ oom[-_]kill event");

  private final String launcher;
  private final Path directory;
  private final Containment containment;

  /** The launcher is a shell command, which starts in the given folder. */
  public Remote(String launcher, Path directory) throws InterruptedException {
    this.launcher = launcher;
    this.directory = directory;
    containment = Containment.session();
  }

  /** Runs one, by way of a script that is written to the given file. */
  public Execution run(Launch launch, Path script) throws InterruptedException, IOException {
    String mark = UUID.randomUUID().toString();
    Files.writeString(script, script(launch, mark));
    ProcessBuilder builder =
        new ProcessBuilder(
                containment.wrapBare(
                    List.of(
                        "sh",
                        "-c",
                        "exec env " + launcher + " \"$@\"",
                        "sh",
                        "sh",
                        script.toString())))
            .directory(directory.toFile());
    builder.environment().putAll(launch.environment());
    builder.environment().put(Containment.MARKER, mark);
    long started = System.nanoTime();
    Process process = builder.start();
    process.getOutputStream().close();
    BoundedOutput stdout = BoundedOutput.start(process.getInputStream(), launch.outputLimit());
    BoundedOutput stderr = BoundedOutput.start(process.getErrorStream(), launch.outputLimit());
    try {
      await(process, launch.timeout(), stdout, mark);
    } finally {
      end(process, mark);
    }
    Duration waited = Duration.ofNanos(System.nanoTime() - started);
    return read(launch, mark, process.waitFor(), stdout.text(), stderr.text(), waited);
  }

  private static String script(Launch launch, String mark) {
    Duration timeout = launch.timeout();
    return SCRIPT.formatted(
        ShellWords.quote(launch.folder().toString()),
        ShellWords.quote(launch.input().toString()),
        ShellWords.join(
            launch.environment().entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .toList()),
        mark,
        timeout == null ? "" : "timeout -s KILL " + BigDecimal.valueOf(timeout.toMillis() + 1, 3),
        ShellWords.join(launch.command()));
  }

  private static void await(
      Process process, @Nullable Duration timeout, BoundedOutput stdout, String mark)
      throws InterruptedException {
    long running = 0;
    while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)
        && (timeout == null || running < timeout.plus(SILENCE).toMillis())) {
      running += running > 0 || stdout.holds(mark) ? POLL_MILLIS : 0;
    }
  }

  /**
   * Sends TERM before KILL, because a launcher that is killed outright may leave its job in the
   * queue.
   */
  private void end(Process process, String mark) throws InterruptedException {
    try {
      process.toHandle().destroy();
      process.waitFor(GRACE_SECONDS, TimeUnit.SECONDS);
    } finally {
      containment.end(process, mark);
    }
  }

  private static Execution read(
      Launch launch, String mark, int exit, String stdout, String stderr, Duration waited) {
    Matcher end = Pattern.compile(mark + "-end (\\d{1,3}) (\\d{1,18})").matcher(stdout);
    if (exit != 0 && stdout.contains(mark + "-start") && OUT_OF_MEMORY.matcher(stderr).find()) {
      // Slurm fails the whole step for this, but it is an answer about the candidate.
      return new Execution(
          launch,
          Execution.Ending.OUT_OF_MEMORY,
          KILLED,
          between(stdout, mark),
          between(stderr, mark),
          end.find() ? Duration.ofNanos(Long.parseLong(end.group(2))) : waited);
    }
    if (exit != 0 || !end.find()) {
      String said = stderr.replaceAll(mark + ".*\\R?", "").strip();
      return Runner.notStarted(
          launch,
          (exit == 0
                  ? "the launcher did not relay the test's output"
                  : "the launcher failed with exit " + exit)
              + said.lines().reduce((first, last) -> last).map(line -> ": " + line).orElse(""));
    }
    int status = Integer.parseInt(end.group(1));
    Duration time = Duration.ofNanos(Long.parseLong(end.group(2)));
    boolean late =
        status == KILLED && launch.timeout() != null && time.compareTo(launch.timeout()) >= 0;
    return new Execution(
        launch,
        late ? Execution.Ending.TIMED_OUT : Execution.Ending.EXITED,
        status,
        between(stdout, mark),
        between(stderr, mark),
        time);
  }

  /** The test's own output, without what the launcher said before and after. */
  private static String between(String output, String mark) {
    return output
        .replaceAll("(?s)\\A.*" + mark + "-start\\R", "")
        .replaceAll("(?s)" + mark + "-end .*", "");
  }
}
