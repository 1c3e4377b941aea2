package dev.irreduce.oracles.internal.process;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A small process that waits for this one to end, even by {@code kill -9}, and then ends what it
 * left running and deletes its scratch folder.
 */
public final class Janitor implements AutoCloseable {
  /** Every process of a run has this variable, set to the scratch folder. */
  public static final String MARKER = "REDUCE_SCRATCH";

  /** TERM comes first, because a launcher must get the chance to give up its job. */
  private static final String SCRIPT =
      """
      trap '' HUP INT TERM
      read -r line && exit
      marked() { grep -lzxF "REDUCE_SCRATCH=$1" /proc/[0-9]*/environ | cut -d/ -f3; }
      for signal in TERM KILL KILL; do
        pids=$(marked "$1")
        [ -n "$pids" ] || break
        kill -s $signal $pids
        for tick in 1 2 3 4 5; do [ -z "$(marked "$1")" ] || sleep 0.2; done
      done
      chmod -R u+rwX "$1"
      rm -rf "$1"
      """;

  private final @Nullable Process process;

  private Janitor(@Nullable Process process) {
    this.process = process;
  }

  /** Starts one, where the system has a shell. */
  public static Janitor watch(Path scratch) {
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", SCRIPT, "janitor", scratch.toString()));
    // In a session of its own, it outlives a signal to our process group.
    Programs.find("setsid", Path.of("")).ifPresent(setsid -> command.add(0, setsid.toString()));
    try {
      return new Janitor(
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start());
    } catch (IOException noShell) {
      return new Janitor(null);
    }
  }

  /** Tells the janitor to exit without cleaning up. */
  @Override
  public void close() {
    if (process != null) {
      try (OutputStream pipe = process.getOutputStream()) {
        pipe.write('\n');
      } catch (IOException gone) {
        // The janitor has ended already.
      }
    }
  }
}
