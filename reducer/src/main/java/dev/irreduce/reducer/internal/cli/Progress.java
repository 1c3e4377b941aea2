package dev.irreduce.reducer.internal.cli;

import dev.irreduce.reducer.Attempt;
import dev.irreduce.reducer.Listener;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;

/** Shows how a run is going: as a live line on a terminal, or as lines in a log. */
final class Progress implements Listener, AutoCloseable {
  private static final long TICK_MILLIS = 250;
  private static final long LOG_SILENCE_NANOS = TimeUnit.MINUTES.toNanos(5);
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  private final Console console;

  private final boolean quiet;
  private final Timer timer = new Timer("progress", true);

  private boolean running;
  private int ops;
  private int bytes;
  private int calls;
  private String pass = "starting";
  private long lastGain = System.nanoTime();
  private long lastLine = System.nanoTime();

  /** How much of the terminal's last line is ours to overwrite. */
  private int shown;

  Progress(Console console, boolean quiet) {
    this.console = console;

    this.quiet = quiet;
  }

  @Override
  public synchronized void started(int ops, int bytes, int calls) {
    this.ops = ops;
    this.bytes = bytes;
    this.calls = calls;
    running = true;
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            tick();
          }
        },
        0,
        TICK_MILLIS);
  }

  @Override
  public synchronized void note(String message) {
    if (!quiet) {
      line("reduce: " + message);
    }
  }

  @Override
  public synchronized void warning(String message) {
    line("reduce: " + message);
  }

  @Override
  public synchronized void attempted(Attempt attempt) {
    calls = attempt.call();
    pass = attempt.pass();

    if (attempt.kept()) {
      ops = attempt.ops();
      bytes = attempt.bytes();
      lastGain = System.nanoTime();
      if (!quiet && console.terminal().isEmpty()) {
        line(String.format(Locale.ROOT, "call %d: %s (%s)", calls, size(), pass));
      }
    }
  }

  private synchronized void tick() {
    if (quiet || !running) {
      return;
    }
    Terminal terminal = console.terminal().orElse(null);
    String rest =
        String.format(
            Locale.ROOT,
            " | call %d | last gain %s ago | %s",
            calls,
            age(System.nanoTime() - lastGain),
            pass);
    if (terminal != null) {
      String text = size() + rest;
      text = text.substring(0, Math.min(text.length(), terminal.columns() - 1));
      int bold = Math.min(text.length(), size().length());
      console
          .err()
          .print(
              "\r"
                  + terminal.bold(text.substring(0, bold))
                  + text.substring(bold)
                  + " ".repeat(Math.max(0, shown - text.length())));
      console.err().flush();
      shown = text.length();
    } else if (System.nanoTime() - lastLine > LOG_SILENCE_NANOS) {
      line(size() + rest);
    }
  }

  private String size() {
    return String.format(Locale.ROOT, "%,d op%s, %,d bytes", ops, ops == 1 ? "" : "s", bytes);
  }

  private static String age(long nanos) {
    long seconds = TimeUnit.NANOSECONDS.toSeconds(nanos);
    return seconds < 120
        ? seconds + "s"
        : seconds < 7200 ? seconds / 60 + "m" : seconds / 3600 + "h";
  }

  private void line(String text) {
    erase();
    String clock =
        console.terminal().isPresent()
            ? ""
            : CLOCK.format(LocalDateTime.now(ZoneId.systemDefault())) + " ";
    console.err().println(clock + text.replaceAll("[\\p{Cc}&&[^\t\n]]", "?"));
    lastLine = System.nanoTime();
  }

  private void erase() {
    if (shown > 0) {
      console.err().print("\r" + " ".repeat(shown) + "\r");
      console.err().flush();
      shown = 0;
    }
  }

  /** Takes the live line away. Remarks can still be made. */
  @Override
  public synchronized void close() {
    running = false;
    timer.cancel();
    erase();
  }
}
