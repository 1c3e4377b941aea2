package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.eval.Evaluated;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The first of Triton's passes after which the interpreter's result differs from that of the TTIR.
 *
 * @param position how many passes run before it
 * @param finding what is wrong after it
 */
public record PassBlame(String pass, int position, String finding) {
  /** Gives a kernel's IR after its first passes, or empty if Triton fails in them. */
  public interface Lowering {
    Optional<String> after(int passes) throws IOException, InterruptedException;
  }

  /** What the interpreter makes of a lowered kernel. */
  public record Check(Status status, String finding) {
    /** How the lowered kernel compares with the TTIR. */
    public enum Status {
      AGREES,
      WRONG_RESULT,
      /** It has undefined behaviour, which the TTIR has not. */
      UNDEFINED,
      /** The interpreter cannot run it, or cannot tell what it must give. */
      UNKNOWN
    }

    /** Runs a lowered kernel, and compares it with the run of the TTIR. */
    public static Check of(KernelRun expected, Program lowered) throws InterruptedException {
      if (!lowered.problems(1).isEmpty()) {
        return new Check(Status.UNKNOWN, lowered.problems(1).get(0).message());
      }
      KernelRun actual = expected.repeatWith(lowered);
      if (actual.judges()) {
        return expected
            .compare(actual)
            .map(mismatch -> new Check(Status.WRONG_RESULT, mismatch.describe()))
            .orElse(new Check(Status.AGREES, ""));
      }
      Evaluated ended = actual.evaluation();

      return new Check(
          actual.isUndefined() ? Status.UNDEFINED : Status.UNKNOWN,
          ended.undetermined().orElseGet(() -> ended.problems().get(0)).message());
    }

    public boolean disagrees() {
      return status == Status.WRONG_RESULT || status == Status.UNDEFINED;
    }
  }

  /**
   * Bisects the passes. IR that the interpreter cannot run is stepped over, but a pass is blamed
   * only if the IR just before it is known to be right.
   *
   * @param expected the run of the TTIR, which must {@link KernelRun#judges judge}
   * @param passes the names of the passes, in order
   * @return empty if the interpreter finds nothing wrong, or cannot narrow it to one pass
   */
  public static Optional<PassBlame> find(KernelRun expected, List<String> passes, Lowering lowering)
      throws IOException, InterruptedException {
    List<Integer> untried =
        new ArrayList<>(IntStream.rangeClosed(1, passes.size()).boxed().toList());
    int right = 0;
    PassBlame blame = null;
    // The last IR comes first: if it is right, one compilation shows that no pass is to blame.
    for (int next = untried.size() - 1; !untried.isEmpty(); next = untried.size() / 2) {
      int count = untried.remove(next);
      String text = lowering.after(count).orElse(null);
      Check check =
          text == null
              ? new Check(Check.Status.UNKNOWN, "")
              : Check.of(expected, Program.parse("ttgir", text));
      if (check.disagrees()) {
        blame = new PassBlame(passes.get(count - 1), count - 1, check.finding());
        untried.removeIf(other -> other > count);
      } else if (check.status() == Check.Status.AGREES) {
        right = count;
        untried.removeIf(other -> other < count);
      }
    }
    return blame != null && blame.position == right ? Optional.of(blame) : Optional.empty();
  }

  /** A sentence for the user. */
  public String describe() {
    return "The first pass after which the interpreter disagrees with the TTIR is "
        + pass
        + ": "
        + finding
        + ".";
  }
}
