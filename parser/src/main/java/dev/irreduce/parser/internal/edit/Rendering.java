package dev.irreduce.parser.internal.edit;

import dev.irreduce.parser.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Applies a set of splices to a text, and records which old bytes remain and where they go. A
 * splice may copy old text, and the splices inside that text then apply to the copy.
 */
final class Rendering {
  private static final Comparator<Change.Splice> ORDER = Rendering::compare;

  private static final int COPY_BLOCK = 1 << 16;

  private final List<Change.Splice> splices;
  private final List<Piece> output = new ArrayList<>();
  private final BitSet remaining = new BitSet();
  private final IntArrayList newStarts = new IntArrayList();
  private int length;

  /** A span that is being copied or, if {@code pieces} is set, a splice that is being inserted. */
  private static final class Frame {
    int cursor;
    int end;
    int next;
    boolean outermost;
    @Nullable Iterator<Piece> pieces;
  }

  Rendering(List<Change.Splice> unsorted, int size) {
    splices = sortedAndDistinct(unsorted);
    BitSet used = new BitSet();
    Deque<Frame> stack = new ArrayDeque<>(List.of(copying(new Span(0, size))));
    stack.getFirst().outermost = true;
    while (!stack.isEmpty()) {
      Frame frame = stack.getFirst();
      if (frame.pieces != null) {
        putIn(frame.pieces, stack);
      } else if (advance(frame)) {
        Change.Splice splice = splices.get(frame.next);
        if (used.get(frame.next)
            && splice.pieces().stream().anyMatch(Piece.Copy.class::isInstance)) {
          throw new Conflict("text would be copied into itself");
        }
        used.set(frame.next++);
        keep(frame.cursor, splice.span().start());
        frame.cursor = splice.span().end();
        if (!splice.pieces().isEmpty()) {
          Frame inner = new Frame();
          inner.pieces = splice.pieces().iterator();
          stack.push(inner);
        }
      } else {
        keep(frame.cursor, frame.end);
        stack.pop();
      }
    }
  }

  /** At one offset, insertions come first, and then the splice that covers the others. */
  private static int compare(Change.Splice first, Change.Splice second) {
    Span one = first.span();
    Span other = second.span();
    if (one.start() != other.start()) {
      return Integer.compare(one.start(), other.start());
    }
    return one.length() == 0 || other.length() == 0
        ? Integer.compare(one.length(), other.length())
        : Integer.compare(other.length(), one.length());
  }

  private static List<Change.Splice> sortedAndDistinct(List<Change.Splice> unsorted) {
    List<Change.Splice> sorted = new ArrayList<>(unsorted);
    sorted.sort(ORDER);
    List<Change.Splice> distinct = new ArrayList<>(sorted.size());
    for (int from = 0, to = 1; from < sorted.size(); from = to++) {
      while (to < sorted.size() && ORDER.compare(sorted.get(from), sorted.get(to)) == 0) {
        to++;
      }
      if (to == from + 1) {
        distinct.add(sorted.get(from));
      } else {
        distinct.addAll(new LinkedHashSet<>(sorted.subList(from, to)));
      }
    }
    return distinct;
  }

  private void putIn(Iterator<Piece> pieces, Deque<Frame> stack) {
    Piece piece = pieces.hasNext() ? pieces.next() : null;
    if (piece instanceof Piece.Copy copy) {
      stack.push(copying(copy.span()));
    } else if (piece instanceof Piece.Text text) {
      emit(text, text.text().length());
    } else {
      stack.pop();
    }
  }

  /** Moves to the next splice that lies in what is left of the frame, if there is one. */
  private boolean advance(Frame frame) {
    for (; frame.next < splices.size(); frame.next++) {
      Change.Splice splice = splices.get(frame.next);
      Span span = splice.span();
      if (span.start() > frame.end || (span.start() == frame.end && !frame.outermost)) {
        return false;
      }
      if (span.end() <= frame.end && span.start() >= frame.cursor) {
        return true;
      }
      if (span.end() <= frame.end && span.end() > frame.cursor) {
        if (!splice.pieces().isEmpty()) {
          throw new Conflict("changes overlap");
        }
        frame.cursor = span.end();
      }
    }
    return false;
  }

  private Frame copying(Span span) {
    Frame frame = new Frame();
    frame.cursor = span.start();
    frame.end = span.end();
    int found =
        Collections.binarySearch(
            splices, Change.delete(new Span(span.start(), span.start())), ORDER);
    frame.next = found >= 0 ? found : -found - 1;
    while (frame.next > 0 && splices.get(frame.next - 1).span().start() == span.start()) {
      frame.next--;
    }
    return frame;
  }

  private void keep(int start, int end) {
    if (end > start) {
      remaining.set(start, end);
      emit(new Piece.Copy(new Span(start, end)), end - start);
    }
  }

  private void emit(Piece piece, int size) {
    if (size > 0) {
      output.add(piece);
      newStarts.add(length);
      length += size;
    }
  }

  boolean remains(int oldOffset) {
    return remaining.get(oldOffset);
  }

  /** Where a byte of the new text was in the old, or -1. */
  int oldOffset(int newOffset) {
    int found = newStarts.binarySearch(newOffset);
    int piece = found >= 0 ? found : -found - 2;
    return output.get(piece) instanceof Piece.Copy copy
        ? copy.span().start() + newOffset - newStarts.get(piece)
        : -1;
  }

  String text(String old) {
    StringBuilder text = new StringBuilder(length);
    for (Piece piece : output) {
      if (piece instanceof Piece.Copy copy) {
        // StringBuilder copies a range one character at a time, but a whole string in one block.
        for (int at = copy.span().start(); at < copy.span().end(); at += COPY_BLOCK) {
          text.append(old.substring(at, Math.min(at + COPY_BLOCK, copy.span().end())));
        }
      } else if (piece instanceof Piece.Text literal) {
        text.append(literal.text());
      }
    }
    return text.toString();
  }
}
