package dev.irreduce.oracles.internal.failure;

import dev.irreduce.oracles.Failure;
import dev.irreduce.oracles.Signal;
import java.util.List;

/**
 * The input's failure as the API shows it.
 *
 * @param pin the part that a candidate must repeat
 * @param seen all that the input's run showed
 */
public record PinnedFailure(FailureSignature.Pin pin, FailureSignature seen) implements Failure {
  @Override
  public Signal signal() {
    return pin.signal();
  }

  @Override
  public String message() {
    return pin.reason().isEmpty() ? pin.message() : pin.reason();
  }

  @Override
  public List<String> frames() {
    return pin.frames().stream().map(Frame::toString).toList();
  }

  @Override
  public boolean matches(Failure other) {
    return other instanceof PinnedFailure pinned && pin.matches(pinned.seen);
  }

  @Override
  public String toString() {
    return pin.toString();
  }
}
