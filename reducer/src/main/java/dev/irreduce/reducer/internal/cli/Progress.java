package dev.irreduce.reducer.internal.cli;

import dev.irreduce.reducer.Attempt;
import dev.irreduce.reducer.Listener;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Shows how a run is going: as a live line on a terminal, or as lines in a log. */
final class Progress implements Listener, AutoCloseable {
  private static final long TICK_MILLIS = 250;
  private static final long LOG_SILENCE_NANOS = TimeUnit.MINUTES.toNanos(5);
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  private final Console console;
  private final boolean quiet;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

  private int ops;
  private int bytes;
  private int calls;
  private String kindOfEdit = "starting";

  /** How far a triage has come; empty in a reduction. */
  private String status = "";

  private long lastGain = System.nanoTime();
  private long lastLine = System.nanoTime();

  /** The length of the live line that is on the terminal, or 0 if there is none. */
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
    if (!quiet && !timer.isShutdown()) {
      var unused = timer.scheduleWithFixedDelay(this::tick, 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  @Override
  public synchronized void progressed(String activity, int done, int total) {
    boolean isFirst = status.isEmpty();
    boolean isNext = !status.startsWith(activity);
    status = String.format(Locale.ROOT, "%s: %,d of %,d done", activity, done, total);
    if (isNext && !quiet && console.terminal().isEmpty()) {
      line(status);
    }
    if (isFirst) {
      started(0, 0, 0);
    }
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
    kindOfEdit = attempt.pass();
    if (attempt.kept()) {
      ops = attempt.ops();
      bytes = attempt.bytes();
      lastGain = System.nanoTime();
      if (!quiet && console.terminal().isEmpty()) {
        line(String.format(Locale.ROOT, "call %d: %s (%s)", calls, size(), kindOfEdit));
      }
    }
  }

  private synchronized void tick() {
    if (timer.isShutdown()) {
      return;
    }
    Terminal terminal = console.terminal().orElse(null);
    String rest =
        !status.isEmpty()
            ? ""
            : String.format(
                Locale.ROOT,
                " | call %d | last gain %s ago | %s",
                calls,
                age(System.nanoTime() - lastGain),
                kindOfEdit);
    if (terminal != null) {
      String text = size() + rest;
      text = text.substring(0, Math.min(text.length(), terminal.columns() - 1));
      int bold = Math.min(text.length(), size().length());
      erase();
      console.err().print("\r" + terminal.bold(text.substring(0, bold)) + text.substring(bold));
      console.err().flush();
      shown = text.length();
    } else if (System.nanoTime() - lastLine > LOG_SILENCE_NANOS) {
      line(size() + rest);
    }
  }

  private String size() {
    return !status.isEmpty()
        ? status
        : String.format(Locale.ROOT, "%,d op%s, %,d bytes", ops, ops == 1 ? "" : "s", bytes);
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
      shown = 0;
    }
  }

  /** Removes the live line. Notes and warnings can still be printed. */
  @Override
  public synchronized void close() {
    timer.shutdown();
    erase();
    console.err().flush();
  }
}
