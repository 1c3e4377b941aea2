package dev.irreduce.oracles.internal.failure;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.process.Execution;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a failure's signature from a process's output. Every pattern is tied to the start of a line
 * that is not IR, because tools echo the IR, and IR may hold any text.
 */
public final class SignatureReader {
  private static final int LONGEST_LINE = 2000;
  private static final Pattern LOOKS_LIKE_IR =
      Pattern.compile(
          "\\s*([%^}{]|//|[#!][a-zA-Z_]|\"[\\w.]+\"\\(|module\\b).*|\\s+[a-z_]+\\.[\\w.]+[ (].*");
  private static final Pattern SANITIZER =
      Pattern.compile(
          "(?:==\\d+==)?(?:ERROR|WARNING): (\\w+Sanitizer: (?:data race|[\\w-]+)).*|\\S+ (runtime"
              + " error: .*)");
  private static final Pattern ASSERTION =
      Pattern.compile(
          "(?:\\S+: )?(?:\\S*/)?([^/\\s]+):\\d+: (.*): Assertion [`'\u2018](.*)['\u2019]"
              + " failed\\.?");
  private static final Pattern BSD_ASSERTION =
      Pattern.compile(
          "Assertion failed: \\((.*)\\), function (.*), file (?:\\S*/)?(\\S+), line \\d+\\.");
  private static final Pattern UNREACHABLE =
      Pattern.compile("UNREACHABLE executed(?: at (?:\\S*/)?([^/:]+):\\d+)?!");
  private static final Pattern FATAL = Pattern.compile("(LLVM ERROR: .*)| *what\\(\\): +(.*)");
  private static final Pattern ASSEMBLER =
      Pattern.compile("ptxas(?: \\S+, line \\d+;)? (?:error|fatal) *: (.*)");

  /** MLIR's Python bindings, and Flang, print the place after the word "error". */
  private static final String PLACE =
      "(?:(?:loc\\(.*?\\)|\"[^\"]*\":\\d+:\\d+|(?:callsite|fused)[(\\[<].*?[)\\]]|unknown): )?";

  private static final Pattern ERROR =
      Pattern.compile(
          "(?:(loc\\(.*?\\)|\\S.*?:\\d+(?::\\d+)?|\\S+): )?(?:fatal )?error: " + PLACE + "(.*)");

  /** Errors that a pass manager with crash recovery adds to every failure. */
  private static final Pattern TRAILER =
      Pattern.compile(
          "(Failures have been detected while processing|A (signal was caught|failure has been"
              + " detected) while processing).*");

  private static final Pattern FAILED_PASS =
      Pattern.compile(".*note: Pipeline failed while executing \\[?`([^`]+)`.*");
  private static final Pattern PARSER_OR_VERIFIER =
      Pattern.compile(
          "('[\\w.]+' op |custom op |expected |use of |redefinition of |undefined symbol alias"
              + " |reference to an undefined block|operand #\\d+ does not dominate|block with no"
              + " terminator|empty block|unexpected character|invalid |Dialect `|unregistered"
              + " operation|cannot name an operation|operation defines|\\d+ operands present|type"
              + " mismatch|entry block|operation being parsed|unbalanced ).*");

  private SignatureReader() {}

  /** The failure that a run shows, if it shows one. */
  public static Optional<FailureSignature> of(Execution run) {
    if (run.ending() != Execution.Ending.EXITED) {
      return Optional.of(FailureSignature.of(Signal.HANG, run.summary(), run.summary()));
    }
    return of(run.output(), run.status());
  }

  /** The failure that a process with this output and exit status shows, if any. */
  public static Optional<FailureSignature> of(String output, int status) {
    List<String> lines = lines(output);
    List<Frame> frames = Frame.stackIn(lines);
    boolean killed = status > 128 && status < 160;
    boolean dumped =
        !frames.isEmpty() && lines.stream().anyMatch(line -> line.startsWith("Stack dump:"));
    return sanitizer(lines, frames)
        .or(() -> assertion(lines))
        .or(() -> fatal(lines))
        .or(() -> killed || dumped ? Optional.of(crash(status, frames)) : Optional.empty())
        .or(
            () ->
                first(lines, ASSEMBLER)
                    .map(
                        match ->
                            FailureSignature.of(
                                Signal.COMPILE_FAILURE,
                                "ptxas: " + Messages.normalise(match.group(1)),
                                "ptxas: " + match.group(1))))
        .or(() -> diagnostic(lines))
        .or(
            () ->
                first(lines, FAILED_PASS)
                    .map(
                        match ->
                            FailureSignature.of(
                                Signal.CRASH,
                                "pass " + match.group(1),
                                "silent failure in pass " + match.group(1))))
        .or(() -> Tracebacks.rootCause(lines));
  }

  /** The lines that are not IR, without colours. */
  static List<String> lines(String output) {
    return output
        .lines()
        .map(
            line ->
                line.substring(0, Math.min(line.length(), LONGEST_LINE))
                    .replaceAll("\u001b\\[[\\d;]*m", ""))
        .filter(line -> !LOOKS_LIKE_IR.matcher(line).matches())
        .toList();
  }

  private static FailureSignature crash(int status, List<Frame> frames) {
    Map<Integer, String> names =
        Map.of(
            132, "SIGILL", 133, "SIGTRAP", 134, "SIGABRT", 135, "SIGBUS", 136, "SIGFPE", 137,
            "SIGKILL", 139, "SIGSEGV");
    String name = names.getOrDefault(status, "exit " + status);
    return new FailureSignature(
        Signal.CRASH,
        List.of(name),
        frames,
        name + frames.stream().findFirst().map(frame -> " in " + frame).orElse(""),
        false);
  }

  private static Optional<FailureSignature> sanitizer(List<String> lines, List<Frame> frames) {
    return first(lines, SANITIZER)
        .map(match -> requireNonNullElse(match.group(1), match.group(2)))
        .map(
            report ->
                new FailureSignature(
                    Signal.CRASH, List.of(Messages.normalise(report)), frames, report, false));
  }

  /** Some assertions, such as a failed cast, fire for many bugs; the stack tells those apart. */
  private static Optional<FailureSignature> assertion(List<String> lines) {
    return first(lines, ASSERTION)
        .map(
            match ->
                match.group(3) + " in " + function(match.group(2)) + " (" + match.group(1) + ")")
        .or(
            () ->
                first(lines, BSD_ASSERTION)
                    .map(
                        match ->
                            match.group(1) + " in " + match.group(2) + " (" + match.group(3) + ")"))
        .or(
            () ->
                first(lines, UNREACHABLE)
                    .map(
                        match -> {
                          int at = lines.indexOf(match.group());
                          return "unreachable "
                              + (at > 0 ? Messages.normalise(lines.get(at - 1)) : "")
                              + " ("
                              + requireNonNullElse(match.group(1), "unknown file")
                              + ")";
                        }))
        .map(
            text ->
                new FailureSignature(
                    Signal.ASSERTION,
                    List.of(text + passOf(lines)),
                    Frame.stackIn(lines),
                    text,
                    false));
  }

  private static String function(String prettyName) {
    return prettyName
        .replaceAll("\\(anonymous namespace\\)|\\{anonymous}", "anonymous")
        .replaceAll("\\(.*", "")
        .replaceAll(".* ", "");
  }

  /** The pass that a pass manager with crash recovery says has failed; empty if it names none. */
  static String failedPass(List<String> lines) {
    return first(lines, FAILED_PASS).map(match -> match.group(1)).orElse("");
  }

  private static String passOf(List<String> lines) {
    return first(lines, FAILED_PASS).map(match -> " during " + match.group(1)).orElse("");
  }

  private static Optional<FailureSignature> fatal(List<String> lines) {
    return first(lines, FATAL)
        .map(match -> requireNonNullElse(match.group(1), match.group(2)))
        // After "Cannot select:" comes the node, whose operands a reduction changes.
        .map(
            text ->
                FailureSignature.of(
                    Signal.COMPILE_FAILURE,
                    Messages.normalise(text.replaceAll("(Cannot select: ).*?= (\\S+).*", "$1$2")),
                    text));
  }

  private static Optional<FailureSignature> diagnostic(List<String> lines) {
    List<Matcher> errors =
        lines.stream()
            .filter(line -> line.contains("error: "))
            .map(ERROR::matcher)
            .filter(Matcher::matches)
            .filter(match -> !TRAILER.matcher(match.group(2)).matches())
            .limit(100)
            .toList();
    if (errors.isEmpty()) {
      return Optional.empty();
    }
    String message = errors.get(0).group(2);
    boolean refused = passOf(lines).isEmpty() && PARSER_OR_VERIFIER.matcher(message).matches();
    String site =
        errors.get(0).group(1) == null
            ? ""
            : " (at " + errors.get(0).group(1).replaceAll("^/\\S*/work/", "") + ")";
    return Optional.of(
        new FailureSignature(
            Signal.DIAGNOSTIC,
            errors.stream().map(match -> Messages.normalise(match.group(2))).toList(),
            List.of(),
            message + site,
            refused));
  }

  private static Optional<Matcher> first(List<String> lines, Pattern pattern) {
    return lines.stream().map(pattern::matcher).filter(Matcher::matches).findFirst();
  }
}
