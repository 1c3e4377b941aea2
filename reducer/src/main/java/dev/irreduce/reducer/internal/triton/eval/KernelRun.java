package dev.irreduce.reducer.internal.triton.eval;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Evaluation;
import dev.irreduce.reducer.internal.eval.Bounds;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.Evaluated;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Machine;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Transcript;
import dev.irreduce.reducer.internal.semantics.StandardOps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A launch that the interpreter has run, with the memory that it left.
 *
 * <p>If atomics make the order of programs matter, the launch is run a second time, backwards. A
 * storage that the two runs leave differently is undetermined as a whole.
 */
public final class KernelRun {
  private static final OpTable TABLE = TritonOps.over(StandardOps.table());
  private static final int NUMBERS_PER_LINE = 8;

  private final Device device;
  private final Evaluated evaluation;
  private final Settings settings;
  private final boolean wholeGrid;

  /**
   * An element that the kernel wrote.
   *
   * @param value a scalar, with its bound
   */
  public record Written(int byteOffset, Numbers value, Op store, int program) {
    /** How far a correct run may be from the value. It is infinite if any value is right. */
    public double allowed() {
      return Mismatch.allowed(value, 0);
    }
  }

  /**
   * How to run a launch.
   *
   * @param table from {@link TritonOps#over}
   * @param programs the programs to run, or null for all; see {@link KernelLaunch#programId}
   * @param observer gets the results of each op, every time that the op has run
   */
  public record Settings(
      OpTable table,
      Machine.Limits limits,
      @Nullable List<Integer> programs,
      @Nullable BiConsumer<Op, List<Datum>> observer) {
    public static final Settings DEFAULT = new Settings(TABLE, Machine.Limits.DEFAULT, null, null);

    public Settings withLimits(Machine.Limits newLimits) {
      return new Settings(table, newLimits, programs, observer);
    }

    public Settings withPrograms(List<Integer> chosen) {
      return new Settings(table, limits, chosen, observer);
    }

    public Settings withObserver(@Nullable BiConsumer<Op, List<Datum>> newObserver) {
      return new Settings(table, limits, programs, newObserver);
    }
  }

  private KernelRun(Program program, KernelLaunch launch, Settings settings, boolean backwards)
      throws InterruptedException {
    this.settings = settings;
    List<Integer> chosen = settings.programs();
    int count = chosen == null ? launch.programCount() : chosen.size();
    wholeGrid = count == launch.programCount();
    Machine machine = new Machine(program, settings.table(), settings.limits());
    Device made = new Device(machine, launch, !wholeGrid, backwards);
    device = machine.state(Device.class, Device.class, () -> made);
    evaluation =
        machine.run(
            () -> {
              Op kernel =
                  KernelParameter.kernel(program)
                      .orElseThrow(() -> Halt.unsupported("it has no public tt.func"));
              Datum[] arguments = KernelArguments.of(program, made);
              Hints.watch(machine, settings.observer());
              for (int k = 0; k < count; k++) {
                int next = backwards ? count - 1 - k : k;
                made.start(chosen == null ? next : chosen.get(next));
                machine.call(kernel, arguments);
              }
              return List.of();
            });
  }

  /** Runs every program of the grid. The launch must have the kernel's arguments, in order. */
  public static KernelRun of(Program program, KernelLaunch launch) throws InterruptedException {
    return of(program, launch, Settings.DEFAULT);
  }

  public static KernelRun of(Program program, KernelLaunch launch, Settings settings)
      throws InterruptedException {
    KernelRun run = new KernelRun(program, launch, settings, false);
    if (!run.device.stuck && !(run.device.orderMatters && run.judges())) {
      return run;
    }
    KernelRun backwards = new KernelRun(program, launch, settings.withObserver(null), true);
    if (backwards.device.stuck) {
      // The programs wait for each other, so the order is not free.
      return run;
    } else if (run.device.stuck || !backwards.judges()) {
      return backwards;
    }
    run.pairedWith(backwards)
        .forEach(
            (storage, other) ->
                storage.undetermined |= Mismatch.find(Map.of(storage, other), true).isPresent());
    return run;
  }

  /** Runs the same programs of the same launch with another kernel. */
  KernelRun repeatWith(Program other) throws InterruptedException {
    return of(other, device.launch, settings.withObserver(null));
  }

  public Evaluated evaluation() {
    return evaluation;
  }

  /** Whether it finished, and took the only path that a correct run can take. */
  public boolean judges() {
    return evaluation.status() == Evaluation.Status.FINISHED && evaluation.undetermined().isEmpty();
  }

  /** Whether it met undefined behaviour on a path that every correct run takes. */
  public boolean isUndefined() {
    return evaluation.status() == Evaluation.Status.UNDEFINED
        && evaluation.undetermined().isEmpty();
  }

  /** The bytes of each storage after the run. */
  public Map<String, byte[]> storages() {
    return device.storages.stream()
        .collect(Collectors.toMap(each -> each.name, DeviceStorage::bytes));
  }

  /**
   * The launch with only the data that the run touched. Other pages become zeros, and those at the
   * end of a storage are cut off.
   */
  public KernelLaunch trimmedLaunch() {
    KernelLaunch launch = device.launch;
    Map<String, byte[]> trimmed = new LinkedHashMap<>();
    for (DeviceStorage storage : device.storages) {
      long lastOffset =
          launch.arguments().stream()
              .filter(argument -> argument.storage().equals(Optional.of(storage.name)))
              .mapToLong(argument -> argument.offset().orElse(0L))
              .max()
              .orElse(0);
      trimmed.put(storage.name, storage.touchedBytes(lastOffset));
    }
    return new KernelLaunch(launch.grid(), launch.options(), launch.arguments(), trimmed);
  }

  /** The names of the storages that the kernel wrote to. */
  public List<String> writtenStorages() {
    return device.storages.stream()
        .filter(DeviceStorage::isWritten)
        .map(each -> each.name)
        .toList();
  }

  /** The elements that the kernel wrote to a storage, in the order of their offsets. */
  public Stream<Written> written(String name) {
    DeviceStorage storage =
        device.storages.stream().filter(each -> each.name.equals(name)).findFirst().orElseThrow();
    return IntStream.iterate(
            0,
            offset -> offset < storage.length(),
            offset ->
                offset
                    + (storage.isWritten(offset)
                        ? Pointers.size(storage.typeAt(offset))
                        : DeviceStorage.PAGE))
        .filter(offset -> storage.cell(offset).writer() != null)
        .mapToObj(
            offset -> {
              Numbers value = Numbers.of(storage.typeAt(offset), 0);
              read(storage, offset, value);
              Access writer = requireNonNull(storage.cell(offset).writer());
              return new Written(offset, value, writer.op(), writer.program());
            });
  }

  private static void read(DeviceStorage storage, int offset, Numbers scalar) {
    storage.read(offset, scalar, 0);
    if (storage.undetermined) {
      scalar.setBound(0, Bounds.OPEN);
    }
  }

  /**
   * Compares with the bytes that a GPU left, by storage. Storages that the map lacks are skipped.
   * If every program ran, then elements that none of them wrote must be unchanged.
   */
  public Optional<Mismatch> compare(Map<String, byte[]> left) {
    Map<DeviceStorage, Mismatch.Actual> pairs = new LinkedHashMap<>();
    for (DeviceStorage storage : device.storages) {
      byte[] bytes = left.get(storage.name);
      if (bytes != null) {
        pairs.put(
            storage,
            new Mismatch.Actual(
                (scalar, offset) -> DeviceStorage.decode(bytes, offset, scalar, 0),
                offset -> storage.pageWas(offset, bytes)));
      }
    }
    return Mismatch.find(pairs, wholeGrid);
  }

  /** Compares with a run of the same launch and programs, such as one of the compiled kernel. */
  public Optional<Mismatch> compare(KernelRun other) {
    return Mismatch.find(pairedWith(other), true);
  }

  private Map<DeviceStorage, Mismatch.Actual> pairedWith(KernelRun other) {
    Map<DeviceStorage, Mismatch.Actual> pairs = new LinkedHashMap<>();
    for (int k = 0; k < device.storages.size(); k++) {
      DeviceStorage theirs = other.device.storages.get(k);
      pairs.put(
          device.storages.get(k),
          new Mismatch.Actual(
              (scalar, offset) -> read(theirs, offset, scalar),
              offset -> !theirs.isWritten(offset)));
    }
    return pairs;
  }

  /**
   * The evaluation, with what the kernel stored as its output. A line such as {@code y.bin+16: 1.0
   * 2.0} gives neighbouring elements, from a byte offset on.
   */
  public Evaluated printed() {
    List<Transcript.Piece> pieces = new ArrayList<>();
    boolean finished = evaluation.status() == Evaluation.Status.FINISHED;
    for (String name : finished ? writtenStorages() : List.<String>of()) {
      int next = -1;
      int inLine = 0;
      for (Written element : written(name).toList()) {
        if (element.byteOffset() != next || inLine == NUMBERS_PER_LINE) {
          pieces.add(text((next < 0 ? "" : "\n") + name + "+" + element.byteOffset() + ":"));
          inLine = 0;
        }
        String shown = Mismatch.show(element.value());
        boolean open = shown.equals("?");
        pieces.add(text(" "));
        pieces.add(new Transcript.Piece(shown, open ? null : element.value(), open));
        next = element.byteOffset() + Pointers.size(element.value().type());
        inLine++;
      }
      pieces.add(text("\n"));
    }
    return new Evaluated(
        evaluation.status(),
        List.of(),
        new Transcript(pieces),
        evaluation.problems(),
        evaluation.undetermined(),
        evaluation.steps());
  }

  private static Transcript.Piece text(String text) {
    return new Transcript.Piece(text, null, false);
  }
}
