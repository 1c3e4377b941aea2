package dev.irreduce.reducer.internal.timing;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Leaves each factor out in turn, or adds each alone, and finds those that matter.
 *
 * <p>Noise is measured, not assumed: the base is timed under three names. A variant is named only
 * if it is beyond that noise after extra rounds, and even its best run is worse than the base's
 * median (or its median better than the base's best).
 */
final class Study {
  private static final int CONTROLS = 2;
  private static final int CONFIRMATIONS = 2;
  private static final int PAIR_CONFIRMATIONS = 4;
  private static final int MOST_PAIRED = 6;
  private static final double LEAST_NOISE = 0.01;

  /** The share of the smaller effect by which a pair must miss the sum of the two. */
  private static final double INTERACTION = 0.4;

  private final Builder builder;
  private final ToolRunner shell;
  private final StudyPlan.Timing settings;
  private final List<String> pinning;
  private final Consumer<String> notes;
  private final List<String> factors;
  private final List<Row> singles = new ArrayList<>();
  private final List<Row> controls = new ArrayList<>();
  private final List<Pair> pairs = new ArrayList<>();
  private final Row base;
  private final Row opposite;
  private int folders;

  /** The variant with two factors changed, by their positions. */
  record Pair(int first, int second, Row row) {}

  /**
   * Builds and measures everything.
   *
   * @throws OracleException if the base does not build or run
   */
  Study(
      Builder builder,
      ToolRunner shell,
      StudyPlan.Timing settings,
      List<String> pinning,
      Consumer<String> notes)
      throws IOException, InterruptedException, OracleException {
    this.builder = builder;
    this.shell = shell;
    this.settings = settings;
    this.pinning = pinning;
    this.notes = notes;
    factors = builder.factors();
    base = build(settings.adding() ? "NONE" : "FULL");
    Optional<ToolRunner.Result> broken =
        base.trouble().filter(run -> !base.canRun() || run.status() == 126 || run.status() == 127);
    if (broken.isPresent()) {
      throw new OracleException(
          base.name()
              + (base.status() == Row.Status.BUILD_FAILED ? " does not build" : " does not run")
              + ", so there is nothing to compare with.\n"
              + broken.orElseThrow().transcript());
    }
    for (int i = 0; i < factors.size(); i++) {
      singles.add(build(label(i), i));
    }
    opposite =
        build(settings.adding() ? "FULL" : "NONE", IntStream.range(0, factors.size()).toArray());
    controls.add(base);
    for (int i = 0; i < CONTROLS; i++) {
      controls.add(new Row(base.name(), base.built()));
    }
    measure();
  }

  private void measure() throws IOException, InterruptedException {
    time(Stream.concat(singles.stream(), Stream.of(opposite)).toList());
    for (int again = 0; again < CONFIRMATIONS; again++) {
      time(
          singles.stream()
              .filter(row -> isComparable(row) && !hasTheBasesIr(row) && isBeyondNoise(row))
              .toList());
    }
    List<Integer> strongest =
        mattering().stream()
            .sorted(Comparator.comparingDouble(i -> -Math.abs(Math.log(ratio(singles.get(i))))))
            .limit(MOST_PAIRED)
            .sorted()
            .toList();
    for (int first : strongest) {
      for (int second : strongest) {
        if (first < second) {
          pairs.add(
              new Pair(first, second, build(label(first) + " " + label(second), first, second)));
        }
      }
    }
    timeWithTheirParts(pairs);
    // Noise only ever adds time, so it can make a pair look like the sum of its parts.
    for (int again = 0; again < PAIR_CONFIRMATIONS; again++) {
      timeWithTheirParts(pairs.stream().filter(pair -> !interacts(pair)).toList());
    }
  }

  private void timeWithTheirParts(List<Pair> some) throws InterruptedException {
    time(
        some.stream()
            .flatMap(
                pair ->
                    Stream.of(pair.row(), singles.get(pair.first()), singles.get(pair.second())))
            .distinct()
            .toList());
  }

  private String label(int factor) {
    return (settings.adding() ? "+" : "-") + factors.get(factor);
  }

  /** Builds the base with some factors changed, and checks it once. */
  private Row build(String name, int... changed) throws IOException, InterruptedException {
    notes.accept("building " + name);
    BitSet kept = new BitSet();
    kept.set(0, factors.size(), !settings.adding());
    Arrays.stream(changed).forEach(kept::flip);
    Row row = new Row(name, builder.build(kept, shell.folder("variant" + folders++)));
    if (row.canRun()) {
      row.checked(shell.count(pinned(row), settings.timeout()));
    }
    return row;
  }

  /** Times rows with the controls spread among them, each round starting somewhere else. */
  private void time(List<Row> rows) throws InterruptedException {
    List<Row> order = new ArrayList<>(rows);
    for (int i = 0; i < controls.size(); i++) {
      order.add(i * rows.size() / controls.size() + i, controls.get(i));
    }
    for (int round = 0; round < settings.rounds() && !rows.isEmpty(); round++) {
      for (Row row : order) {
        if (row.canRun()) {
          row.timed(shell.run(pinned(row), settings.timeout()));
        }
      }
      Collections.rotate(order, 1);
    }
  }

  private List<String> pinned(Row row) {
    return Stream.concat(pinning.stream(), row.built().command().stream()).toList();
  }

  StudyPlan.Timing settings() {
    return settings;
  }

  public List<String> factors() {
    return factors;
  }

  Row base() {
    return base;
  }

  /** The variant of each factor. */
  List<Row> singles() {
    return singles;
  }

  /** The variant with every factor changed. */
  Row opposite() {
    return opposite;
  }

  List<Pair> pairs() {
    return pairs;
  }

  /** A row's least time over the base's; not a number if either did not run. */
  double ratio(Row row) {
    return row.least().orElse(Double.NaN) / base.least().orElse(Double.NaN);
  }

  /** The ratio up to which the base differs from itself. */
  double noise() {
    DoubleSummaryStatistics least =
        controls.stream().flatMapToDouble(row -> row.least().stream()).summaryStatistics();
    double between = least.getMax() / least.getMin() - 1;
    return 1 + Math.max(LEAST_NOISE, Math.max(2 * between, baseMedian() / least.getMin() - 1));
  }

  /** The positions of the factors that change the time. */
  List<Integer> mattering() {
    return IntStream.range(0, singles.size()).filter(i -> matters(singles.get(i))).boxed().toList();
  }

  boolean matters(Row row) {
    return isComparable(row)
        && !hasTheBasesIr(row)
        && isBeyondNoise(row)
        && (ratio(row) > 1
            ? row.least().orElseThrow() > baseMedian()
            : median(row.times()) < base.least().orElseThrow());
  }

  private boolean isComparable(Row row) {
    return row.status() == Row.Status.OK && base.status() == Row.Status.OK;
  }

  private boolean isBeyondNoise(Row row) {
    return Math.abs(Math.log(ratio(row))) > Math.log(noise());
  }

  /** The same IR gives the same code, whatever the clock says. */
  boolean hasTheBasesIr(Row row) {
    try {
      return row.built().ir().isPresent()
          && Files.mismatch(row.built().ir().orElseThrow(), base.built().ir().orElseThrow()) < 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether two factors together do neither the sum nor the product of what each does alone. */
  boolean interacts(Pair pair) {
    double first = ratio(singles.get(pair.first()));
    double second = ratio(singles.get(pair.second()));
    double both = ratio(pair.row());
    return pair.row().status() != Row.Status.OK
        || (isFarFromTheSum(first - 1, second - 1, both - 1)
            && isFarFromTheSum(Math.log(first), Math.log(second), Math.log(both)));
  }

  private static boolean isFarFromTheSum(double first, double second, double both) {
    return Math.abs(both - first - second)
        > Math.min(Math.abs(first), Math.abs(second)) * INTERACTION;
  }

  private double baseMedian() {
    return median(controls.stream().flatMap(row -> row.times().stream()).toList());
  }

  private static double median(List<Double> times) {
    return times.stream().sorted().skip(times.size() / 2).findFirst().orElse(Double.NaN);
  }
}
