package dev.irreduce.oracles.internal.failure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.process.Execution;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a failure says about the code at fault. A {@link FailureSignature} must be repeated by the
 * variants of one file; this must be repeated by unrelated files that reach the same bug.
 *
 * @param message normalised, with the reason if one was printed
 * @param code the stack down to its {@link Owners owner}; empty if none was printed
 * @param pass the one that was running; empty if that is not known
 * @param cause the failure in the compiler's own words
 */
public record Blame(
    Signal signal, String message, String code, Scope scope, String pass, String cause) {
  private static final int LONGEST_CAUSE = 300;

  /**
   * A word that is quoted, follows "function" or the like, or is no English word, as f_1 or myF.
   */
  private static final Pattern MAY_BE_A_NAME =
      Pattern.compile(
          "(?<=['\"`])[\\w$]+(?=['\"`])|(?<=(?:function|kernel|symbol|callee) )[\\w$]+"
              + "|(?<![\\w.])\\w+[_\\dA-Z]\\w*+(?!\\.\\w)");

  /** What tells this bug from others. */
  public enum Scope {
    /** It happens in an op's folder, which any pass may call. */
    CODE,
    CODE_AND_PASS,
    /**
     * Nothing names the code at fault, as for a hang. A crash in the verifier is such a case: the
     * pass before it left broken IR, and where the verifier then stumbles is chance.
     */
    PASS
  }

  /** A failure of which only some words are known. */
  public static Blame vague(Signal signal, String message, String cause) {
    return new Blame(signal, message, "", Scope.PASS, "", cause);
  }

  /** The failure in a run's output, if that shows one. */
  public static Optional<Blame> of(Execution run, Contrast contrast, byte[] input) {
    return contrast.read(run).map(seen -> of(seen, SignatureReader.lines(run.output()), input));
  }

  private static Blame of(FailureSignature seen, List<String> lines, byte[] input) {
    FailureSignature.Pin pin = seen.pin();
    List<Frame> stack = seen.signal() == Signal.DIAGNOSTIC ? List.of() : Frame.stackIn(lines);
    List<Frame> frames = Owners.downToOwner(stack);
    Optional<Frame> folder = Owners.folderIn(stack);
    String code = frames.stream().map(Owners::nameOf).collect(joining(" < "));
    Scope scope = folder.isPresent() ? Scope.CODE : Scope.CODE_AND_PASS;
    if (seen.signal() == Signal.HANG
        || seen.signal() == Signal.WRONG_RESULT
        || (seen.isOnlyASignal()
            && pin.reason().isEmpty()
            && (stack.isEmpty()
                || stack.stream().anyMatch(frame -> frame.function().equals("mlir::verify"))))) {
      scope = Scope.PASS;
    }
    // Several folders may share a helper that looks like an owner.
    String via =
        folder
            .filter(frame -> !frames.contains(frame))
            .map(frame -> " via " + Owners.nameOf(frame))
            .orElse("");
    // One function may have two bugs, so the place from which it called the helpers counts too.
    Frame owner = frames.size() < 2 ? null : frames.get(frames.size() - 1);
    String cause =
        seen.isOnlyASignal() && pin.reason().isEmpty()
            ? pin.message() + Owners.placeOf(frames)
            : seen.cause().replaceFirst(" \\(at .*\\)$", "");
    return new Blame(
        seen.signal(),
        withoutSymbols((pin.message() + " " + pin.reason()).strip(), new String(input, UTF_8)),
        (owner == null || owner.function().isEmpty()
                ? code
                : String.format(Locale.ROOT, "%s+..%03x", code, owner.offset()))
            + via,
        scope,
        SignatureReader.failedPass(lines),
        cause.substring(0, Math.min(cause.length(), LONGEST_CAUSE)));
  }

  /**
   * Each file has other symbols, which a message may name. A plain word stays, even if one file
   * happens to have a symbol or a string like it.
   */
  private static String withoutSymbols(String message, String input) {
    return MAY_BE_A_NAME
        .matcher(message)
        .replaceAll(word -> Matcher.quoteReplacement(Messages.withoutNames(word.group(), input)));
  }

  public Blame during(String other) {
    return new Blame(signal, message, code, scope, other, cause);
  }

  /** Whether failures with other causes may well have the same {@link #key}. */
  public boolean isVague() {
    return scope == Scope.PASS;
  }

  /** Failures with equal keys are taken for one bug. */
  public String key() {
    return isVague() && !pass.isEmpty()
        ? signal + "||" + pass
        : String.join("|", signal.name(), message, code, scope == Scope.CODE ? "" : pass);
  }
}
