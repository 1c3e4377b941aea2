package dev.irreduce.reducer.internal.timing;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.tool.Meter;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.reducer.PassStudy.Status;
import dev.irreduce.reducer.internal.timing.TimedVariant.Checked;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds and times the variants of a study, and decides which factors (passes or switches) matter.
 * The base variant has all factors, or none when adding. Each other variant differs from it in one
 * factor, in two, or in all.
 *
 * <p>To measure noise, the base is timed as if it were three variants. A factor matters only if its
 * variant is still beyond that noise after extra rounds, and even its best run is worse than the
 * base's median (or its median better than the base's best).
 */
final class Study {
  private static final int EXTRA_BASE_COPIES = 2;
  private static final int CONFIRMATIONS = 2;
  private static final int PAIR_CONFIRMATIONS = 4;
  private static final int MOST_PAIRED = 6;
  private static final double LEAST_NOISE = 0.01;

  /** Two factors interact if together they miss their sum by this share of the smaller effect. */
  private static final double INTERACTION = 0.4;

  final StudyPlan.Timing settings;
  final List<String> factors;
  final TimedVariant base;

  /** For each factor, the variant in which only it is changed. */
  final List<TimedVariant> singles = new ArrayList<>();

  /** The variant with every factor changed. */
  final TimedVariant opposite;

  final List<Pair> pairs = new ArrayList<>();

  private final VariantBuilder builder;
  private final ToolRunner shell;
  private final StudyFolder folder;
  private final List<String> pinning;
  private final Consumer<String> notes;
  private final List<TimedVariant> baseCopies = new ArrayList<>();
  private int folders;

  /** The variant with two factors changed, by their positions. */
  record Pair(int first, int second, TimedVariant variant) {}

  /**
   * Builds and measures everything.
   *
   * @throws OracleException if the base does not build or run
   */
  Study(
      VariantBuilder builder,
      ToolRunner shell,
      StudyFolder folder,
      StudyPlan.Timing settings,
      List<String> pinning,
      Consumer<String> notes)
      throws IOException, InterruptedException, OracleException {
    this.builder = builder;
    this.shell = shell;
    this.folder = folder;
    this.settings = settings;
    this.pinning = pinning;
    this.notes = notes;
    factors = builder.factors();
    base = build(settings.adding() ? "NONE" : "FULL");
    Optional<Reading> broken = base.failedRun().filter(run -> !base.canRun() || !run.started());
    if (broken.isPresent()) {
      throw new OracleException(
          base.name()
              + (base.status() == Status.BUILD_FAILED ? " does not build" : " does not run")
              + ", so there is nothing to compare with.\n"
              + broken.orElseThrow().transcript());
    }
    for (int i = 0; i < factors.size(); i++) {
      singles.add(build(label(i), i));
    }
    opposite =
        build(settings.adding() ? "FULL" : "NONE", IntStream.range(0, factors.size()).toArray());
    baseCopies.add(base);
    for (int i = 0; i < EXTRA_BASE_COPIES; i++) {
      baseCopies.add(new TimedVariant(base.name(), base.checked()));
    }
    measure();
  }

  private void measure() throws IOException, InterruptedException {
    time(Stream.concat(singles.stream(), Stream.of(opposite)).toList());
    for (int again = 0; again < CONFIRMATIONS; again++) {
      time(singles.stream().filter(this::seemsToMatter).toList());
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
    // Noise only ever adds time. That can make a pair look like the sum of its parts, and a sum
    // look like a pair, so every pair gets the same extra rounds.
    for (int again = 0; again <= PAIR_CONFIRMATIONS; again++) {
      timePairsWithTheirParts();
    }
  }

  private void timePairsWithTheirParts() throws IOException, InterruptedException {
    Set<TimedVariant> variants = new LinkedHashSet<>();
    for (Pair pair : pairs) {
      variants.addAll(List.of(pair.variant, singles.get(pair.first), singles.get(pair.second)));
    }
    time(List.copyOf(variants));
  }

  private String label(int factor) {
    return (settings.adding() ? "+" : "-") + factors.get(factor);
  }

  /** Builds the base with some factors changed, and checks it once. */
  private TimedVariant build(String name, int... changed) throws IOException, InterruptedException {
    BitSet kept = new BitSet();
    kept.set(0, factors.size(), !settings.adding());
    Arrays.stream(changed).forEach(kept::flip);
    int number = folders++;
    return new TimedVariant(
        name, folder.once(Checked.class, () -> check(name, kept, folder.forVariant(number))));
  }

  private Checked check(String name, BitSet kept, Path place)
      throws IOException, InterruptedException {
    notes.accept("building " + name);
    VariantBuilder.Built built = builder.build(kept, place);
    if (built.failure().isPresent()) {
      Reading step = Reading.of(Status.BUILD_FAILED, built.failure().orElseThrow());
      return new Checked(List.of(), built.ir(), step, OptionalLong.empty(), OptionalLong.empty());
    }
    Meter.Counted run = new Meter(shell).count(pinned(built.command()), settings.timeout());
    return new Checked(
        built.command(),
        built.ir(),
        Reading.ofRun(run.result()),
        run.pageFaults(),
        run.peakBytes());
  }

  /**
   * Times some variants, with copies of the base spread among them. Each round starts elsewhere.
   */
  private void time(List<TimedVariant> variants) throws IOException, InterruptedException {
    List<TimedVariant> order = new ArrayList<>(variants);
    for (int i = 0; i < baseCopies.size(); i++) {
      order.add(i * variants.size() / baseCopies.size() + i, baseCopies.get(i));
    }
    for (int round = 0; round < settings.rounds() && !variants.isEmpty(); round++) {
      for (TimedVariant variant : order) {
        if (variant.canRun()) {
          List<String> command = pinned(variant.checked().command());
          variant.timed(
              folder.once(
                  Reading.class, () -> Reading.ofRun(shell.run(command, settings.timeout()))));
        }
      }
      Collections.rotate(order, 1);
    }
  }

  private List<String> pinned(List<String> command) {
    return Stream.concat(pinning.stream(), command.stream()).toList();
  }

  /** A variant's least time over the base's; not a number if either did not run. */
  double ratio(TimedVariant variant) {
    return variant.minMs().orElse(Double.NaN) / base.minMs().orElse(Double.NaN);
  }

  /** The ratio up to which the base differs from itself. */
  double noise() {
    DoubleSummaryStatistics least =
        baseCopies.stream()
            .flatMapToDouble(variant -> variant.minMs().stream())
            .summaryStatistics();
    double between = least.getMax() / least.getMin() - 1;
    return 1 + Math.max(LEAST_NOISE, Math.max(2 * between, baseMedian() / least.getMin() - 1));
  }

  /** The positions of the factors that change the time. */
  List<Integer> mattering() {
    return IntStream.range(0, singles.size()).filter(i -> matters(singles.get(i))).boxed().toList();
  }

  boolean matters(TimedVariant variant) {
    return seemsToMatter(variant)
        && (ratio(variant) > 1
            ? variant.minMs().orElseThrow() > baseMedian()
            : median(variant.times()) < base.minMs().orElseThrow());
  }

  private boolean seemsToMatter(TimedVariant variant) {
    return variant.status() == Status.OK
        && base.status() == Status.OK
        && !hasTheBasesIr(variant)
        && Math.abs(Math.log(ratio(variant))) > Math.log(noise());
  }

  /** A variant with the same IR as the base has the same code, so any change in time is noise. */
  private boolean hasTheBasesIr(TimedVariant variant) {
    try {
      return variant.checked().ir().isPresent()
          && Files.mismatch(variant.checked().ir().orElseThrow(), base.checked().ir().orElseThrow())
              < 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether two factors together do neither the sum nor the product of what each does alone. */
  boolean interacts(Pair pair) {
    double first = ratio(singles.get(pair.first()));
    double second = ratio(singles.get(pair.second()));
    double both = ratio(pair.variant());
    return pair.variant().status() != Status.OK
        || (isFarFromTheSum(first - 1, second - 1, both - 1)
            && isFarFromTheSum(Math.log(first), Math.log(second), Math.log(both)));
  }

  private static boolean isFarFromTheSum(double first, double second, double both) {
    return Math.abs(both - first - second)
        > Math.min(Math.abs(first), Math.abs(second)) * INTERACTION;
  }

  private double baseMedian() {
    return median(baseCopies.stream().flatMap(variant -> variant.times().stream()).toList());
  }

  private static double median(List<Double> times) {
    return times.stream().sorted().skip(times.size() / 2).findFirst().orElse(Double.NaN);
  }
}
