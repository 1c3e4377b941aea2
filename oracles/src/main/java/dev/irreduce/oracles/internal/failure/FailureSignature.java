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
 * @param reasons normalised lines that may say why it failed, the likeliest first; see {@link
 *     Contrast}
 */
public record FailureSignature(
    Signal signal,
    List<String> messages,
    List<Frame> frames,
    String cause,
    boolean atInput,
    List<String> reasons) {
  /** Deeper frames depend on how the pass manager got there, which a reduction changes. */
  private static final int PINNED_FRAMES = 4;

  private static final int SEARCHED_FRAMES = 8;

  /** At least this many frames start a thread, such as _start, __libc_start_main and main. */
  private static final int OUTER_FRAMES = 3;

  FailureSignature(
      Signal signal, List<String> messages, List<Frame> frames, String cause, boolean atInput) {
    this(signal, messages, frames, cause, atInput, List.of());
  }

  FailureSignature because(String printed, List<String> lines) {
    return new FailureSignature(signal, messages, frames, printed, atInput, lines);
  }

  /** Whether the message is only the name of the signal that ended the process. */
  public boolean isOnlyASignal() {
    return signal == Signal.CRASH && messages.get(0).matches("SIG[A-Z]+|exit \\d+");
  }

  public static FailureSignature of(Signal signal, String message, String cause) {
    return new FailureSignature(signal, List.of(message), List.of(), cause, false);
  }

  /** Whether this is a crash whose stack is too short to be complete. */
  public boolean isCutShort() {
    return signal == Signal.CRASH && frames.size() < PINNED_FRAMES;
  }

  /** Whether two stacks have a few frames in common, as any two of one thread do. */
  public boolean sharesFramesWith(FailureSignature other) {
    return frames.stream().filter(frame -> other.frames.stream().anyMatch(frame::sameAs)).count()
        >= OUTER_FRAMES;
  }

  /** The part of this signature that candidates must repeat, if it is the input's. */
  public Pin pin() {
    List<Frame> top = frames.stream().limit(PINNED_FRAMES).toList();
    // After a use after free, a nameless top frame often differs between runs, so it is left out.
    boolean loose =
        top.size() > 2 && top.get(0).function().isEmpty() && !top.get(1).function().isEmpty();
    return new Pin(
        signal,
        messages.get(0),
        loose ? top.subList(1, top.size()) : top,
        loose ? Depth.NEAR_TOP : Depth.TOP,
        reasons.isEmpty() ? "" : reasons.get(0));
  }

  /** Where in a candidate's stack the pinned frames must be. */
  public enum Depth {
    /** The first of them is the frame that failed. */
    TOP,
    NEAR_TOP,
    ANYWHERE
  }

  /**
   * The part of a signature that a candidate must repeat.
   *
   * @param reason a line that it must print as well; may be empty
   */
  public record Pin(Signal signal, String message, List<Frame> frames, Depth depth, String reason) {
    public boolean matches(FailureSignature seen) {
      return signal == seen.signal
          && (message.isEmpty() || seen.messages.contains(message))
          && hasReason(seen)
          && shared(seen).size() == frames.size();
    }

    private boolean hasReason(FailureSignature seen) {
      return reason.isEmpty()
          || seen.reasons.stream().anyMatch(line -> Messages.fits(reason, line));
    }

    Pin withReason(String line) {
      return new Pin(signal, message, frames, depth, line);
    }

    /** Whether any failure with the same signal or exit status matches. */
    public boolean isVague() {
      return frames.isEmpty() && reason.isEmpty() && message.matches("|SIG[A-Z]+|exit \\d+");
    }

    /**
     * For a crash whose place varies, as after a use of freed memory: pins the innermost frames
     * that all of its stacks have. Those are usually the pass's.
     */
    public Pin commonTo(List<FailureSignature> runs) {
      List<Frame> common = runs.get(0).frames;
      for (FailureSignature run : runs) {
        common = new Pin(signal, message, common, Depth.ANYWHERE, reason).shared(run);
      }
      return new Pin(
          signal, message, common.stream().limit(PINNED_FRAMES).toList(), Depth.ANYWHERE, reason);
    }

    /** The part of this pin that another run of the input also shows; empty if there is none. */
    public Optional<Pin> narrowedBy(FailureSignature seen) {
      if (!hasReason(seen)) {
        return withReason("").narrowedBy(seen);
      }
      if (signal == seen.signal
          && frames.isEmpty()
          && !seen.frames.isEmpty()
          && seen.messages.contains(message)) {
        // The first run died before it could print its stack.
        return Optional.of(seen.pin().withReason(reason));
      }
      List<Frame> common = new Pin(signal, message, frames, Depth.NEAR_TOP, reason).shared(seen);
      boolean sameMessage = seen.messages.contains(message);
      if (signal != seen.signal || (frames.isEmpty() ? !sameMessage : common.isEmpty())) {
        return Optional.empty();
      }
      boolean sameTop =
          depth == Depth.TOP && !frames.isEmpty() && frames.get(0).isNear(seen.frames.get(0));
      return Optional.of(
          matches(seen)
              ? this
              : new Pin(
                  signal,
                  sameMessage ? message : "",
                  common,
                  sameTop ? Depth.TOP : Depth.NEAR_TOP,
                  reason));
    }

    /** The pinned frames that the other stack has, in the same order, near its top. */
    private List<Frame> shared(FailureSignature seen) {
      List<Frame> others =
          seen.frames.stream()
              .limit(depth == Depth.ANYWHERE ? Long.MAX_VALUE : SEARCHED_FRAMES)
              .toList();
      List<Frame> found = new ArrayList<>();
      int next = 0;
      for (int i = 0; i < frames.size(); i++) {
        Frame frame = frames.get(i);
        boolean first = i == 0 && depth == Depth.TOP;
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
          + (reason.isEmpty() ? "" : " after \"" + reason + "\"")
          + (frames.isEmpty()
              ? ""
              : " in " + frames.stream().map(Frame::toString).collect(joining(" < ")));
    }
  }
}
