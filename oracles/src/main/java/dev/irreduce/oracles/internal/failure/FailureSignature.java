package dev.irreduce.oracles.internal.failure;

import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.Signal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * What identifies a failure.
 *
 * @param messages normalised; the first is the failure's, the others were printed as well
 * @param frames the native stack, innermost first
 * @param cause the first message as it was printed, with its source site if it has one
 * @param atInput whether the tool seems to have refused the text before running any pass
 */
public record FailureSignature(
    Signal signal, List<String> messages, List<Frame> frames, String cause, boolean atInput) {
  /** Deeper frames depend on how the pass manager got there, which a reduction changes. */
  private static final int PINNED_FRAMES = 4;

  private static final int SEARCHED_FRAMES = 8;

  public static FailureSignature of(Signal signal, String message, String cause) {
    return new FailureSignature(signal, List.of(message), List.of(), cause, false);
  }

  /** Whether this is a crash whose stack is too short to be complete. */
  public boolean isCutShort() {
    return signal == Signal.CRASH && frames.size() < PINNED_FRAMES;
  }

  /** The part of this signature that candidates must repeat, if it is the input's. */
  public Pin pin() {
    List<Frame> top = frames.stream().limit(PINNED_FRAMES).toList();
    // After a use after free, a nameless top frame often differs between runs, so it is left out.
    boolean loose =
        top.size() > 2 && top.get(0).function().isEmpty() && !top.get(1).function().isEmpty();
    return new Pin(signal, messages.get(0), loose ? top.subList(1, top.size()) : top, !loose);
  }

  /**
   * The part of a signature that a candidate must repeat.
   *
   * @param anchored whether the first frame must be the one that failed
   */
  public record Pin(Signal signal, String message, List<Frame> frames, boolean anchored) {
    public boolean matches(FailureSignature seen) {
      return signal == seen.signal
          && (message.isEmpty() || seen.messages.contains(message))
          && shared(seen).size() == frames.size();
    }

    /** The part of this pin that another run of the input also shows; empty if there is none. */
    public Optional<Pin> narrowedBy(FailureSignature seen) {
      if (signal == seen.signal
          && frames.isEmpty()
          && !seen.frames.isEmpty()
          && seen.messages.contains(message)) {
        // The first run died before it could print its stack.
        return Optional.of(seen.pin());
      }
      List<Frame> common = new Pin(signal, message, frames, false).shared(seen);
      boolean sameMessage = seen.messages.contains(message);
      if (signal != seen.signal || (frames.isEmpty() ? !sameMessage : common.isEmpty())) {
        return Optional.empty();
      }
      boolean sameTop = anchored && !frames.isEmpty() && frames.get(0).isNear(seen.frames.get(0));
      return Optional.of(
          matches(seen) ? this : new Pin(signal, sameMessage ? message : "", common, sameTop));
    }

    /** The pinned frames that the other stack has, in the same order, near its top. */
    private List<Frame> shared(FailureSignature seen) {
      List<Frame> others = seen.frames.stream().limit(SEARCHED_FRAMES).toList();
      List<Frame> found = new ArrayList<>();
      int next = 0;
      for (int i = 0; i < frames.size(); i++) {
        Frame frame = frames.get(i);
        boolean first = i == 0 && anchored;
        OptionalInt at =
            IntStream.range(next, first ? Math.min(1, others.size()) : others.size())
                .filter(
                    index ->
                        first ? frame.isNear(others.get(index)) : frame.sameAs(others.get(index)))
                .findFirst();
        if (at.isPresent()) {
          found.add(frame);
          next = at.getAsInt() + 1;
        }
      }
      return found;
    }

    @Override
    public String toString() {
      return (signal.label() + ": " + message).strip()
          + (frames.isEmpty()
              ? ""
              : " in " + frames.stream().map(Frame::toString).collect(joining(" < ")));
    }
  }
}
