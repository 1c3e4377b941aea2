package dev.irreduce.oracles.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How a process is started so that it and all its descendants can be ended. */
public final class Containment {
  /** Marks every descendant, so that those that leave the process group can still be found. */
  static final String MARKER = "REDUCE_CALL";

  /**
   * A process that is PID 1 of a namespace does not die of SIGABRT, so a shell takes that place.
   */
  private static final List<String> SHELL =
      List.of("sh", "-c", "ulimit -c 0; \"$@\"; exit $?", "sh");

  private static final List<String> OWN_SESSION = List.of("setsid");
  private static final List<String> DIES_WITH_US = List.of("setpriv", "--pdeathsig", "KILL");
  private static final List<List<String>> GROUPS =
      List.of(concat(OWN_SESSION, DIES_WITH_US), OWN_SESSION);
  private static final List<List<String>> NAMESPACES =
      List.of(
          List.of("unshare", "--pid", "--fork", "--mount-proc", "--kill-child"),
          List.of(
              "unshare",
              "--user",
              "--map-current-user",
              "--pid",
              "--fork",
              "--mount-proc",
              "--kill-child"));

  private final List<String> prefix;
  private final boolean namespace;

  private Containment(List<String> prefix, boolean namespace) {
    this.prefix = prefix;
    this.namespace = namespace;
  }

  /** A PID namespace where the system allows one, as nothing escapes it; else {@link #group}. */
  public static Containment strongest() throws InterruptedException {
    for (List<String> group : GROUPS) {
      for (List<String> unshare : NAMESPACES) {
        if (works(concat(group, unshare))) {
          return new Containment(concat(group, unshare), true);
        }
      }
    }
    return group();
  }

  /** A process group and a marker, which only a daemon that clears its environment escapes. */
  public static Containment group() throws InterruptedException {
    for (List<String> prefix : GROUPS) {
      if (works(prefix)) {
        return new Containment(prefix, false);
      }
    }
    return new Containment(List.of(), false);
  }

  /** A warning for the user, unless this is a namespace. */
  public Optional<String> shortfall() {
    return namespace
        ? Optional.empty()
        : Optional.of(
            prefix.isEmpty()
                ? "unshare and setsid do not work here, so processes that a test leaves behind may"
                    + " survive it"
                : "unshare does not work here, so a daemon that a test starts may survive it");
  }

  /** A session and a marker alone, for a process that must not die before it has tidied up. */
  static Containment session() throws InterruptedException {
    return new Containment(works(OWN_SESSION) ? OWN_SESSION : List.of(), false);
  }

  /** Like {@link #wrap}, but with no shell between, so that signals reach the command. */
  List<String> wrapBare(List<String> command) {
    return concat(prefix, command);
  }

  List<String> wrap(List<String> command) {
    return concat(concat(prefix, SHELL), command);
  }

  /** Ends a process started through {@link #wrap}, and all that it started. */
  void end(Process process, String marker) {
    List<ProcessHandle> descendants =
        process.isAlive() ? process.descendants().toList() : List.of();
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    // A second sweep catches what was being forked during the first.
    for (int sweep = 0; !namespace && sweep < 10 && endStrays(process.pid(), marker); sweep++) {
      Thread.onSpinWait();
    }
  }

  private boolean endStrays(long session, String marker) {
    List<ProcessHandle> strays =
        ProcessHandle.allProcesses()
            .filter(other -> isStray(other.pid(), session, marker))
            .toList();
    strays.forEach(ProcessHandle::destroyForcibly);
    return !strays.isEmpty();
  }

  private boolean isStray(long pid, long session, String marker) {
    Path entry = Path.of("/proc", Long.toString(pid));
    try {
      String stat = Files.readString(entry.resolve("stat"), ISO_8859_1);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", 5);
      boolean inSession = !prefix.isEmpty() && fields[3].equals(Long.toString(session));
      return !fields[0].equals("Z")
          && (inSession
              || Files.readString(entry.resolve("environ"), ISO_8859_1)
                  .contains(MARKER + "=" + marker));
    } catch (IOException goneOrNotOurs) {
      return false;
    }
  }

  private static boolean works(List<String> prefix) throws InterruptedException {
    try {
      Process trial =
          new ProcessBuilder(concat(prefix, List.of("true")))
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
      trial.getOutputStream().close();
      return trial.waitFor() == 0;
    } catch (IOException absent) {
      return false;
    }
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
