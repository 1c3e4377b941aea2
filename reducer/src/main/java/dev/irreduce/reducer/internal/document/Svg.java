package dev.irreduce.reducer.internal.document;

import dev.irreduce.reducer.internal.evidence.Step;
import java.util.List;
import java.util.function.ToIntFunction;

/** Draws a {@link Plot} as two staircases on one scale. The page's style gives the colours. */
final class Svg {
  private static final int LEFT = 52;
  private static final int RIGHT = 490;
  private static final int TOP = 32;
  private static final int BOTTOM = 240;
  private static final int POINTS = 600;
  private static final int TICKS = 6;

  private final StringBuilder out = new StringBuilder();
  private final List<Step> steps;
  private final int calls;
  private final boolean isLog;
  private final long ceiling;

  private Svg(Plot plot) {
    steps = plot.sample(POINTS);
    calls = Math.max(1, plot.calls());
    long least = Long.MAX_VALUE;
    long most = 1;
    for (Step step : steps) {
      least = Math.min(least, plot.hasOps() ? step.ops() : step.bytes());
      most = Math.max(most, step.bytes());
    }
    isLog = Plot.wantsLogScale(least, most);
    ceiling =
        isLog
            ? (long) Math.pow(10, Math.ceil(Math.log10((double) most)))
            : (most + spacing(most) - 1) / spacing(most) * spacing(most);
  }

  static String of(Plot plot) {
    Svg svg = new Svg(plot);
    svg.out.append(
        "<svg viewBox=\"0 0 520 285\" role=\"img\" aria-label=\"Size against calls\">\n");
    svg.axes();
    Step last = svg.steps.get(svg.steps.size() - 1);
    svg.staircase("bytes", Step::bytes);
    svg.label("bytes", RIGHT, svg.y(last.bytes()) - 7, "end", Text.count(last.bytes(), "byte"));
    if (plot.hasOps()) {
      svg.staircase("ops", Step::ops);
      svg.label("ops", RIGHT, svg.y(last.ops()) - 7, "end", Text.count(last.ops(), "op"));
    }
    return svg.out + "</svg>\n";
  }

  private void axes() {
    long gap = spacing(ceiling);
    for (long size = isLog ? 1 : 0; size <= ceiling; size = isLog ? size * 10 : size + gap) {
      out.append("<line x1=\"").append(LEFT).append("\" x2=\"").append(RIGHT);
      out.append("\" y1=\"").append(y(size)).append("\" y2=\"").append(y(size)).append("\"/>\n");
      label("tick", LEFT - 8, y(size) + 5, "end", brief(size));
    }
    for (long call = 0; call <= calls; call += spacing(calls)) {
      label("tick", x(call), BOTTOM + 19, "middle", brief(call));
    }
    label("tick", 0, 14, "start", isLog ? "size, log scale" : "size");
    label("tick", (LEFT + RIGHT) / 2, BOTTOM + 39, "middle", "calls");
  }

  private void staircase(String name, ToIntFunction<Step> size) {
    out.append("<path class=\"").append(name).append("\" d=\"M").append(LEFT).append(' ');
    out.append(y(size.applyAsInt(steps.get(0))));
    for (Step step : steps) {
      out.append('H').append(x(step.call())).append('V').append(y(size.applyAsInt(step)));
    }
    out.append('H').append(RIGHT).append("\"/>\n");
  }

  private void label(String style, int x, int y, String anchor, String text) {
    out.append("<text class=\"").append(style).append("\" x=\"").append(x).append("\" y=\"");
    out.append(y).append("\" text-anchor=\"").append(anchor).append("\">").append(text);
    out.append("</text>\n");
  }

  private int x(long call) {
    return LEFT + (int) (call * (RIGHT - LEFT) / calls);
  }

  private int y(long size) {
    double share =
        isLog
            ? Math.log((double) Math.max(1, size)) / Math.log((double) ceiling)
            : (double) size / ceiling;
    return BOTTOM - (int) Math.round(share * (BOTTOM - TOP));
  }

  /** One, two or five times a power of ten, so that a few such gaps cover the range. */
  private static long spacing(long range) {
    for (long power = 1; ; power *= 10) {
      for (int factor : new int[] {1, 2, 5}) {
        if (factor * power * TICKS >= range) {
          return factor * power;
        }
      }
    }
  }

  private static String brief(long value) {
    int unit = 0;
    long rest = value;
    for (; rest > 0 && rest % 1000 == 0 && unit < 3; rest /= 1000) {
      unit++;
    }
    return Text.number(rest) + List.of("", "k", "M", "G").get(unit);
  }
}
