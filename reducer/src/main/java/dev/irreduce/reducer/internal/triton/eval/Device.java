package dev.irreduce.reducer.internal.triton.eval;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.reducer.internal.eval.Bounds;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Machine;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The GPU during one launch: its storages, the program that is running, and the rules for races.
 *
 * <p>Programs run one after another. Two of them race if one reads what the other writes, unless
 * the first has since made an atomic access and the second has seen the result of one. That is how
 * locks and counters order programs.
 *
 * <p>The lanes of one program run on many threads, and only a barrier orders them. Without one, an
 * element that two different lanes write, or write and read, is undetermined.
 */
final class Device {
  /** A program is waiting for another if it polls this often while memory stays the same. */
  private static final int MOST_POLLS = 10_000;

  /** The lane of an element that several lanes have read. */
  private static final int MANY = -1;

  final KernelLaunch launch;
  final List<DeviceStorage> storages = new ArrayList<>();

  /** Whether programs, and the lanes of an atomic op, run from the last to the first. */
  final boolean backwards;

  int program;

  /** Whether another order of programs or lanes could have given other results. */
  boolean orderMatters;

  /** Whether the run ended because a program waited for one that had not run. */
  boolean stuck;

  private final Machine machine;
  private final boolean partial;

  /** For each program, the time of its last atomic access. */
  private final Map<Integer, Long> released = new HashMap<>();

  private boolean acquired;
  private long time;
  private long lastBarrier;
  private int polls;

  /** The storage of the address that {@link #locate} was last given. */
  private @Nullable DeviceStorage located;

  /**
   * Makes the device that the machine's ops will use.
   *
   * @param partial whether some programs of the grid will not run
   */
  Device(Machine machine, KernelLaunch launch, boolean partial, boolean backwards) {
    this.machine = machine;
    this.launch = launch;
    this.partial = partial;
    this.backwards = backwards;
    launch
        .storages()
        .forEach((name, bytes) -> storages.add(new DeviceStorage(machine, name, bytes)));
  }

  static Device of(OpReader op) {
    return op.machine()
        .state(
            Device.class,
            Device.class,
            () -> {
              throw Halt.unsupported("it needs a launch");
            });
  }

  void start(int newProgram) {
    program = newProgram;
    acquired = false;
    polls = 0;
  }

  void barrier() {
    lastBarrier = time;
  }

  Access access(Op op, ElementType type, boolean atomic) {
    Halt.supported(!type.isWide(), "integers of over 64 bits cannot be in memory");
    if (atomic) {
      released.put(program, time);
      stuck = ++polls > MOST_POLLS && spins(op);
      Halt.supported(!stuck, "it waits for a program that has not run, and programs run in turn");
    }
    return new Access(op, type, program, time++, atomic);
  }

  private static boolean spins(Op op) {
    return Stream.iterate(op, Objects::nonNull, Op::parent)
        .anyMatch(outer -> outer.name().equals("scf.while"));
  }

  boolean isAddress(long value) {
    return Pointers.storage(value) >= 0 && Pointers.storage(value) < storages.size();
  }

  /** Checks an address, and returns its offset in {@link #located}. */
  private int locate(Access access, Numbers addresses, int lane) {
    machine.use(addresses, lane);
    long address = addresses.integer(lane);
    if (!isAddress(address)) {
      throw Halt.undefined("is out of bounds: the address " + address + " is in no storage");
    }
    DeviceStorage storage = storages.get(Pointers.storage(address));
    long offset = address - Pointers.address(Pointers.storage(address), 0);
    int size = Pointers.size(access.type());
    if (offset < 0 || offset > storage.length() - size) {
      throw Halt.undefined(
          "is out of bounds: program "
              + program
              + " reaches byte "
              + offset
              + " of "
              + storage.name
              + ", which has "
              + storage.length());
    }
    Halt.defined(offset % size == 0, "has a misaligned address");
    located = storage;
    return (int) offset;
  }

  /** Loads one lane of the result. */
  void load(Access access, Numbers addresses, int lane, Numbers result) {
    int offset = locate(access, addresses, lane);
    DeviceStorage storage = requireNonNull(located);
    int size = Pointers.size(access.type());
    boolean open =
        addresses.bound(lane) > 0 || storage.undetermined || (partial && access.atomic());
    int unit = storage.open(offset, size);
    for (int part = offset; part < offset + size; part += unit) {
      DeviceStorage.Cell cell = storage.cell(part);
      Access writer = cell.writer();
      if (writer != null) {
        open |= !follows(access, lane, writer, cell.lane(), storage, part);
        acquired |= access.atomic() && writer.program() != program && isUsed(access.op());
      }
      Access reader = storage.reader(part);
      // A read by an earlier program stays on record, as it races with more than a later read does.
      if (reader == null || reader.program() == program) {
        boolean alone = reader == null || sameThread(reader, storage.readerLane(part), lane);
        storage.setReader(part, access, alone ? lane : MANY);
      }
    }
    storage.read(offset, result, lane);
    if (open) {
      result.setBound(lane, Bounds.OPEN);
    }
  }

  private static boolean isUsed(Op op) {
    return op.results().stream().anyMatch(result -> !result.uses().isEmpty());
  }

  /**
   * Stores one lane of the values.
   *
   * @param certain false if rounding could turn the lane's mask off
   */
  void store(Access access, Numbers addresses, int lane, Numbers values, boolean certain) {
    int offset = locate(access, addresses, lane);
    DeviceStorage storage = requireNonNull(located);
    storage.undetermined |= addresses.bound(lane) > 0;
    int size = Pointers.size(access.type());
    // The real addresses are not the interpreter's.
    boolean open = !certain || (!values.type().isFloat() && isAddress(values.integer(lane)));
    boolean contested = false;
    int unit = storage.open(offset, size);
    for (int part = offset; part < offset + size; part += unit) {
      Access reader = storage.reader(part);
      open |=
          reader != null && !follows(access, lane, reader, storage.readerLane(part), storage, part);
      DeviceStorage.Cell cell = storage.cell(part);
      Access writer = cell.writer();
      contested |=
          cell.contested() || (writer != null && !isOrdered(access, lane, writer, cell.lane()));
    }
    double bound = open ? Bounds.OPEN : values.bound(lane);
    if (contested || access.atomic()) {
      Numbers old = new Numbers(values.type(), new int[0]);
      storage.read(offset, old, 0);
      double distance = Mismatch.distance(old, 0, values, lane);
      polls = distance == 0 ? polls : 0;
      if (contested) {
        // Either store may be the one that stays.
        boolean close = bound >= 0 && old.bound(0) >= 0 && distance <= bound + old.bound(0);
        bound = close ? Math.max(bound, old.bound(0)) + distance : Bounds.OPEN;
      }
    } else {
      polls = 0;
    }
    storage.write(offset, values, lane, new DeviceStorage.Cell(access, lane, bound, contested));
  }

  /** Whether a read and a write are in order. If two programs made them, they must be. */
  private boolean follows(
      Access access, int lane, Access earlier, int earlierLane, DeviceStorage storage, int offset) {
    boolean ordered = isOrdered(access, lane, earlier, earlierLane);
    if (!ordered && earlier.program() != program) {
      throw Halt.undefined(
          "in program "
              + program
              + " races with the "
              + earlier.op().name()
              + " of line "
              + machine.program().source().line(earlier.op().span().start())
              + " in program "
              + earlier.program()
              + ", for byte "
              + offset
              + " of "
              + storage.name);
    }
    return ordered;
  }

  private boolean isOrdered(Access access, int lane, Access earlier, int earlierLane) {
    if (access.atomic() && earlier.atomic()) {
      orderMatters |= earlier.program() != program || earlierLane != lane;
      return true;
    } else if (earlier.program() == program) {
      return sameThread(earlier, earlierLane, lane);
    }
    boolean ordered = acquired && released.getOrDefault(earlier.program(), -1L) >= earlier.time();
    orderMatters |= ordered;
    return ordered;
  }

  /** Whether an earlier access of this program was by the same lane, or before a barrier. */
  private boolean sameThread(Access earlier, int earlierLane, int lane) {
    return earlierLane == lane || earlier.time() < lastBarrier;
  }
}
