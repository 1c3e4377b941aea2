package dev.irreduce.reducer.internal.triage;

import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.failure.Blame;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides from their reproducers whether two groups are one bug. In doubt they are two. */
final class SameBug {
  private static final Pattern NO_LOWERING =
      Pattern.compile("failed to legalize operation '(\\w+)\\.[\\w.]+'(.*)");

  private final Reductions reductions;

  SameBug(Reductions reductions) {
    this.reductions = reductions;
  }

  /** Why they are one, in a sentence; empty if they may be two. */
  Optional<String> reason(Bug first, Bug second) throws IOException, InterruptedException {
    if (first.specimens.isEmpty() || second.specimens.isEmpty()) {
      return Optional.of("A file that fails alike could not be reduced.")
          .filter(any -> !Collections.disjoint(first.keys, second.keys));
    }
    for (Specimen one : first.specimens) {
      for (Specimen other : second.specimens) {
        Optional<String> reason = reason(one, other, first.keys.contains(keyOf(other)));
        if (reason.isPresent()) {
          return reason;
        }
      }
    }
    return Optional.empty();
  }

  private static String keyOf(Specimen specimen) {
    return specimen.origin().sighting().key();
  }

  private Optional<String> reason(Specimen one, Specimen other, boolean sameKey)
      throws IOException, InterruptedException {
    Blame a = one.blame();
    Blame b = other.blame();
    List<String> shared = one.kinds().stream().filter(other.kinds()::contains).toList();
    boolean nested = shared.size() == Math.min(one.kinds().size(), other.kinds().size());
    String ops = String.join(", ", shared.stream().limit(5).toList());
    if (!one.isTelling() || !other.isTelling()) {
      return Optional.of("Another file that fails alike has not become small enough to tell.")
          .filter(any -> sameKey);
    }
    if (sameKey && (!b.isVague() || nested || (!b.pass().isEmpty() && !shared.isEmpty()))) {
      return Optional.of("Another file that fails alike was reduced too, and needs the same ops.");
    }
    if (!one.origin()
        .sighting()
        .failedControls()
        .equals(other.origin().sighting().failedControls())) {
      return Optional.empty();
    }
    if (isOneGap(one, other)) {
      return Optional.of(
          "Each reproducer is one op of the same dialect, on the same kinds of type, for which the"
              + " pass has no lowering.");
    }
    boolean sameMessage = !a.isVague() && !b.isVague() && a.message().equals(b.message());
    if (sameMessage
        && !a.code().isEmpty()
        && (a.code().equals(b.code())
            ? nested || !shared.isEmpty()
            : ownerOf(a).equals(ownerOf(b)) && nested && !shared.isEmpty())) {
      return Optional.of(
          "The reproducers crash in the same function"
              + (ops.isEmpty() ? "." : ", and both need " + ops + "."));
    }
    if (shared.isEmpty() || !nested) {
      return Optional.empty();
    }
    boolean samePass =
        !a.pass().isEmpty() && (a.pass().equals(b.pass()) || one.pass().equals(other.pass()));
    if (samePass && (leavesBrokenIr(a) || leavesBrokenIr(b))) {
      return Optional.of(
          "Broken IR can fail in many ways, and the reproducers need the same pass and "
              + ops
              + ".");
    }
    boolean sameTwin = !Collections.disjoint(twinsOf(one), twinsOf(other));
    boolean isAlike =
        (sameMessage && a.code().equals(b.code()))
            || (one.kinds().equals(other.kinds())
                && (one.types().equals(other.types()) || sameTwin)
                && (sameMessage || !namesItsCause(a) || !namesItsCause(b)));
    if (!isAlike || a.pass().isEmpty() || b.pass().isEmpty()) {
      return Optional.empty();
    }
    if (samePass) {
      return Optional.of("The reproducers fail in the same pass, and both need " + ops + ".");
    }
    // One direction is not enough: a pass may refuse all that another refuses, for its own reason.
    return reductions.rerun(one, other, 0).fails() && reductions.rerun(other, one, 0).fails()
        ? Optional.of("Each reproducer fails under the other's pass, and both need " + ops + ".")
        : Optional.empty();
  }

  /** Whether each is a single op for which the same pass has no lowering. */
  private static boolean isOneGap(Specimen one, Specimen other) {
    return one.blame().pass().equals(other.blame().pass())
        && !one.blame().pass().isEmpty()
        && one.types().equals(other.types())
        && gapOf(one).isPresent()
        && gapOf(one).equals(gapOf(other));
  }

  /** The dialect and the end of the message, if the op that has no lowering is all that is left. */
  private static Optional<String> gapOf(Specimen specimen) {
    String message = specimen.blame().message();
    return Optional.of(NO_LOWERING.matcher(message))
        .filter(Matcher::matches)
        .filter(any -> specimen.kinds().size() == 1)
        .filter(any -> message.contains("'" + specimen.kinds().get(0) + "'"))
        .map(match -> match.group(1) + match.group(2));
  }

  /** The function at fault if it has a name, and else all that is known of the stack. */
  private static String ownerOf(Blame blame) {
    return blame.code().replaceFirst("^(?:[^+]* < )?(\\S+::\\w+)(?:\\+\\.\\.\\w+)?$", "$1");
  }

  /** The user's controls pass on every specimen that is compared, so they say nothing here. */
  private static List<String> twinsOf(Specimen specimen) {
    return specimen.passesIf().stream().filter(each -> !each.startsWith("it is run with")).toList();
  }

  private static boolean leavesBrokenIr(Blame blame) {
    return blame.isVague() && blame.signal() == Signal.CRASH;
  }

  /** Two assertions or fatal errors with different words are two places in the compiler. */
  private static boolean namesItsCause(Blame blame) {
    return blame.signal() == Signal.ASSERTION || blame.signal() == Signal.COMPILE_FAILURE;
  }
}
