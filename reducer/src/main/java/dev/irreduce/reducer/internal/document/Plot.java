package dev.irreduce.reducer.internal.document;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * A chart of a program's size against the number of calls, as text or as SVG. It is drawn here, as
 * chart libraries need {@code java.desktop}, which the standalone runtime lacks.
 */
public final class Plot {
  /** The size after a call. Text that does not parse has no ops. */
  public record Point(int call, int ops, int bytes) {}

  private static final int BARS = 10;
  private static final int BAR_WIDTH = 30;
  private static final int SVG_POINTS = 600;
  private static final int TICKS = 6;

  /** Sizes that span more than this factor get a logarithmic scale. */
  private static final int LINEAR_RANGE = 20;

  // The edges of the drawing area in plot.svg.mustache.
  private static final int LEFT = 52;
  private static final int RIGHT = 490;
  private static final int TOP = 32;
  private static final int BOTTOM = 240;

  private final List<Point> points;
  private final int calls;
  private final boolean hasOps;

  /** Needs at least one point. The horizontal axis ends at {@code calls}. */
  public Plot(List<Point> points, int calls) {
    this.points = points;
    this.calls = Math.max(1, calls);
    hasOps = points.get(0).ops() > 0;
  }

  /** The vertical axis, which ends at {@code top}. */
  private record Scale(boolean isLog, long top) {
    double share(long size) {
      return isLog ? Math.log1p((double) size) / Math.log1p((double) top) : (double) size / top;
    }

    long y(long size) {
      return BOTTOM - Math.round(share(size) * (BOTTOM - TOP));
    }
  }

  /** One bar of text for each of a few points. */
  String bars() {
    Scale scale = scale(this::size);
    String heading = (hasOps ? "ops" : "bytes") + (scale.isLog() ? ", log scale" : "");
    StringBuilder text = new StringBuilder("   call       ops         bytes  " + heading + "\n");
    for (Point point : sample(BARS)) {
      String bar = "#".repeat((int) Math.ceil(scale.share(size(point)) * BAR_WIDTH));
      text.append(
          String.format(
              Locale.ROOT, "%,7d %,9d %,13d  %s\n", point.call(), point.ops(), point.bytes(), bar));
    }
    return text.toString();
  }

  /** Ops and bytes as two staircases on one scale. The page's style gives the colours. */
  String svg() {
    Scale scale = scale(Point::bytes);
    List<Map<String, Object>> sizeTicks = new ArrayList<>();
    for (long size = scale.isLog() ? 1 : 0;
        size <= scale.top();
        size = scale.isLog() ? size * 10 : size + tickSpacing(scale.top())) {
      sizeTicks.add(Map.of("at", scale.y(size), "label", withUnit(size)));
    }
    List<Map<String, Object>> callTicks = new ArrayList<>();
    for (long call = 0; call <= calls; call += tickSpacing(calls)) {
      callTicks.add(Map.of("at", x(call), "label", withUnit(call)));
    }
    List<Map<String, Object>> lines = new ArrayList<>();
    lines.add(staircase("byte", Point::bytes, scale));
    if (hasOps) {
      lines.add(staircase("op", Point::ops, scale));
    }
    return Templates.fill(
        Plot.class,
        "plot.svg.mustache",
        Map.of("isLog", scale.isLog(), "sizes", sizeTicks, "calls", callTicks, "lines", lines));
  }

  private Map<String, Object> staircase(String unit, ToIntFunction<Point> size, Scale scale) {
    int last = size.applyAsInt(points.get(points.size() - 1));
    String steps =
        sample(SVG_POINTS).stream()
            .map(point -> "H" + x(point.call()) + "V" + scale.y(size.applyAsInt(point)))
            .collect(joining());
    return Map.of(
        "name", unit + "s",
        "start", scale.y(size.applyAsInt(points.get(0))),
        "steps", steps,
        "end", scale.y(last),
        "label", Text.count(last, unit));
  }

  /** A scale that reaches the largest value of this measure. */
  private Scale scale(ToIntFunction<Point> measure) {
    long top = Math.max(1, points.stream().mapToInt(measure).max().orElseThrow());
    long last = Math.max(1, size(points.get(points.size() - 1)));
    return new Scale(top > LINEAR_RANGE * last, top);
  }

  private int size(Point point) {
    return hasOps ? point.ops() : point.bytes();
  }

  private long x(long call) {
    return LEFT + call * (RIGHT - LEFT) / calls;
  }

  /** At most so many points, evenly spread, with the first and the last. */
  private List<Point> sample(int most) {
    return points.size() <= most
        ? points
        : IntStream.range(0, most)
            .mapToObj(at -> points.get((int) ((long) at * (points.size() - 1) / (most - 1))))
            .toList();
  }

  /** One, two or five times a power of ten, so that a few ticks cover the range. */
  private static long tickSpacing(long range) {
    for (long power = 1; ; power *= 10) {
      for (int factor : new int[] {1, 2, 5}) {
        if (factor * power * TICKS >= range) {
          return factor * power;
        }
      }
    }
  }

  /** Writes 2,000 as 2k, and 5,000,000 as 5M. */
  private static String withUnit(long value) {
    return Text.number(value)
        .replaceFirst(",000,000,000$", "G")
        .replaceFirst(",000,000$", "M")
        .replaceFirst(",000$", "k");
  }
}
