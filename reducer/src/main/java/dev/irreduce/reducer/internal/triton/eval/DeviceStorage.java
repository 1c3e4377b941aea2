package dev.irreduce.reducer.internal.triton.eval;

import static java.util.Objects.requireNonNull;

import dev.irreduce.reducer.internal.eval.Bounds;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Machine;
import dev.irreduce.reducer.internal.eval.Numbers;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One allocation in global memory: its bytes, and for each element a bound and the last accesses.
 * Only the pages that the kernel touches take memory.
 */
final class DeviceStorage {
  static final int PAGE = 1 << 12;
  private static final ElementType BYTE = ElementType.integer(Byte.SIZE);

  /** What is known of one element. Neighbours may share a cell, so it never changes. */
  record Cell(@Nullable Access writer, int lane, double bound, boolean contested) {
    static final Cell UNWRITTEN = new Cell(null, 0, 0, false);
  }

  /**
   * A part of the storage. Its arrays have one entry for each {@code unit} bytes, which is the size
   * of the smallest element that has been accessed in it.
   */
  private static final class Page {
    int unit = Long.BYTES;
    byte @Nullable [] bytes;
    Cell[] cells = new Cell[0];
    @Nullable Access[] readers = new Access[PAGE / unit];
    int[] readerLanes = new int[PAGE / unit];
  }

  final String name;

  /** The type that the kernel's first argument into it points to. */
  ElementType declared = BYTE;

  /** Whether a correct run could leave anything anywhere in it. */
  boolean undetermined;

  private final Machine machine;
  private final byte[] initial;
  private final @Nullable Page[] pages;

  DeviceStorage(Machine machine, String name, byte[] initial) {
    this.machine = machine;
    this.name = name;
    this.initial = initial;
    pages = new Page[initial.length / PAGE + 1];
  }

  int length() {
    return initial.length;
  }

  boolean isWritten() {
    return IntStream.range(0, pages.length).anyMatch(page -> isWritten(page * PAGE));
  }

  /** Whether anything has been written in the page of this offset. */
  boolean isWritten(int offset) {
    Page page = pages[offset / PAGE];
    return page != null && page.bytes != null;
  }

  /** Whether the page that starts here had these bytes before the launch. */
  boolean pageWas(int start, byte[] bytes) {
    int end = Math.min(start + PAGE, length());
    return Arrays.equals(initial, start, end, bytes, start, end);
  }

  /** The bytes as they are at present. */
  byte[] bytes() {
    byte[] bytes = initial.clone();
    for (int start = 0; start < bytes.length; start += PAGE) {
      if (isWritten(start)) {
        byte[] written = requireNonNull(page(start).bytes);
        System.arraycopy(written, 0, bytes, start, Math.min(PAGE, bytes.length - start));
      }
    }
    return bytes;
  }

  /**
   * The initial bytes of the pages that were touched. They reach at least past the given offset.
   */
  byte[] touchedBytes(long offset) {
    int[] touched = IntStream.range(0, pages.length).filter(k -> pages[k] != null).toArray();
    long lastPage = Math.max(Math.max(offset, 0) / PAGE, Arrays.stream(touched).max().orElse(0));
    byte[] bytes = new byte[(int) Math.min(length(), (lastPage + 1) * PAGE)];
    for (int k : touched) {
      System.arraycopy(initial, k * PAGE, bytes, k * PAGE, Math.min(PAGE, bytes.length - k * PAGE));
    }
    return bytes;
  }

  /** Prepares an access, and returns the distance in bytes between the cells that it covers. */
  int open(int offset, int size) {
    Page page = pages[offset / PAGE];
    if (page == null) {
      page = new Page();
      pages[offset / PAGE] = page;
      machine.hold(PAGE);
    }
    if (size < page.unit) {
      split(page, page.unit / size);
    }
    return page.unit;
  }

  private void split(Page page, int parts) {
    int count = page.readers.length * parts;
    machine.hold((long) (count - page.readers.length) * Long.BYTES);
    Cell[] cells = new Cell[page.cells.length * parts];
    @Nullable Access[] readers = new Access[count];
    int[] lanes = new int[count];
    Arrays.setAll(cells, k -> page.cells[k / parts]);
    for (int k = 0; k < count; k++) {
      readers[k] = page.readers[k / parts];
      lanes[k] = page.readerLanes[k / parts];
    }
    page.cells = cells;
    page.readers = readers;
    page.readerLanes = lanes;
    page.unit /= parts;
  }

  private Page page(int offset) {
    return requireNonNull(pages[offset / PAGE]);
  }

  Cell cell(int offset) {
    Page page = pages[offset / PAGE];
    return page == null || page.bytes == null
        ? Cell.UNWRITTEN
        : page.cells[offset % PAGE / page.unit];
  }

  @Nullable Access reader(int offset) {
    Page page = page(offset);
    return page.readers[offset % PAGE / page.unit];
  }

  int readerLane(int offset) {
    Page page = page(offset);
    return page.readerLanes[offset % PAGE / page.unit];
  }

  void setReader(int offset, Access reader, int lane) {
    Page page = page(offset);
    page.readers[offset % PAGE / page.unit] = reader;
    page.readerLanes[offset % PAGE / page.unit] = lane;
  }

  /** Copies the element at an offset, with its bound, to a position of the result. */
  void read(int offset, Numbers result, int at) {
    ElementType type = result.type();
    int size = Pointers.size(type);
    Page page = pages[offset / PAGE];
    if (page == null || page.bytes == null) {
      decode(initial, offset, result, at);
      return;
    }
    decode(page.bytes, offset % PAGE, result, at);
    for (int part = offset; part < offset + size; part += page.unit) {
      Cell cell = cell(part);
      if (cell.writer() != null && cell.bound() != 0) {
        // A bound on a float says nothing about its bits, or about a part of them.
        boolean whole =
            cell.writer().type().equals(type)
                && cell.equals(cell(offset + size - 1))
                && cell.equals(cell(offset));
        result.setBound(at, whole ? cell.bound() : Bounds.worse(result.bound(at), cell.bound()));
      }
    }
  }

  /** Stores one element. The access must have been opened. */
  void write(int offset, Numbers source, int from, Cell cell) {
    Page page = page(offset);
    if (page.bytes == null) {
      int start = offset - offset % PAGE;
      page.bytes = Arrays.copyOfRange(initial, start, start + PAGE);
      page.cells = new Cell[page.readers.length];
      Arrays.fill(page.cells, Cell.UNWRITTEN);
      // A cell and the reference to it take about this much.
      machine.hold(PAGE + page.cells.length * 36L);
    }
    ElementType type = source.type();
    int size = Pointers.size(type);
    long bits = type.isFloat() ? type.floats().toBits(source.real(from)) : source.unsigned(from);
    putBits(page.bytes, offset % PAGE, size, bits);
    Arrays.fill(page.cells, offset % PAGE / page.unit, (offset % PAGE + size) / page.unit, cell);
  }

  /** The type of the element that starts at an offset. What is left of a larger one is bytes. */
  ElementType typeAt(int offset) {
    Cell cell = cell(offset);
    ElementType type = cell.writer() == null ? declared : cell.writer().type();
    int size = Pointers.size(type);
    boolean whole = offset % size == 0 && offset + size <= length();
    for (int part = 1; whole && part < size; part++) {
      whole = cell(offset + part).equals(cell);
    }
    return whole ? type : BYTE;
  }

  /** Reads one little-endian element into a position of the result, as an exact number. */
  static void decode(byte[] bytes, int offset, Numbers result, int at) {
    ElementType type = result.type();
    long bits = 0;
    for (int k = Pointers.size(type) - 1; k >= 0; k--) {
      bits = bits << Byte.SIZE | (bytes[offset + k] & 0xff);
    }
    if (type.isFloat()) {
      result.setReal(at, type.floats().fromBits(bits), 0);
    } else {
      result.setInteger(at, bits);
      result.setBound(at, 0);
    }
  }

  static void putBits(byte[] bytes, int offset, int size, long bits) {
    for (int k = 0; k < size; k++) {
      bytes[offset + k] = (byte) (bits >> (k * Byte.SIZE));
    }
  }
}
