package dev.irreduce.oracles.internal.failure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.process.Execution;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads the failures of any compiler, by comparing its output with what it printed for the probes.
 * Where {@link SignatureReader} finds only a signal, an exit status or a closing line, this adds
 * the <em>reason</em>: a line that speaks of a failure, and that no probe printed.
 *
 * <pre>
 * input verified                                         the empty module prints this too
 * W0101 10:00:00.1 77 cost.cc:9] cannot estimate a cost  only a warning
 * F0101 10:00:00.2 77 hlo.cc:15] Invalid opcode copy     the reason
 * </pre>
 */
public final class Contrast {
  /** Adds no reasons. */
  public static final Contrast NONE = new Contrast(Set.of(), Set.of(), false);

  private static final int LAST_LINES = 500;
  private static final int LONGEST_REASON = 200;

  /** Warnings, progress logs and the lines that announce a stack. */
  private static final Pattern NOISE =
      Pattern.compile(
          "(?i:\\b(\\w*warn(ing)?|note|remark|info|debug)[:\\]])|\\b(WARN(ING)?|INFO|DEBUG)\\b"
              + "|^[IW]\\d{4} |^[\\d-]+ [\\d:.]+: [IW] |^(PLEASE |Stack dump|Traceback |\\d+\\.\\t)"
              + "|(?i:stack ?(back)?trace)|core dumped|^(Aborted|Segmentation fault)$");

  private static final Pattern FATAL =
      Pattern.compile(
          "^F\\d{4} |^[\\d-]+ [\\d:.]+: F |(?i:\\b(fatal|panic|check failed|assert))|^Exception"
              + " in");
  private static final Pattern FAILURE =
      Pattern.compile(
          "^E\\d{4}"
              + " |(?i:error|exception|fail|abort|invalid|illegal|unsupported|unexpected|unhandled|unimplemented|unable|cannot|can't|could"
              + " not|terminate|\\bbug\\b|not (yet )?(supported|implemented))");

  /** What stands before a message: a log's time and process, or a place in the program. */
  private static final Pattern PREFIX =
      Pattern.compile("^.*?\\.\\w+:\\d+] |^.*?\\berror: |^\\S+:\\d+:\\d+: |\\bloc\\(.*?\\): ");

  /** Quoted IR, shapes, lists, compared values and source files. */
  private static final Pattern DETAIL =
      Pattern.compile(
          "%.*|\\w*\\[[^]]*](\\{[^}]*})?|\\{.*}|\\(.* vs\\.? .*\\)|[\\w./-]+\\.\\w+(:\\d+)+");

  private final Set<String> ofProbes;
  private final Set<String> ofRefusal;
  private final boolean addsReasons;

  private Contrast(Set<String> ofProbes, Set<String> ofRefusal, boolean addsReasons) {
    this.ofProbes = ofProbes;
    this.ofRefusal = ofRefusal;
    this.addsReasons = addsReasons;
  }

  /** From the test's runs on the input, on an empty module and on a text that is not IR. */
  public static Contrast of(Execution input, Execution empty, Execution nonsense) {
    Set<String> ofProbes = new HashSet<>();
    Set<String> ofRefusal = new HashSet<>();
    for (String line : lines(nonsense.output())) {
      ofProbes.add(normalise(line));
      if (FAILURE.matcher(line).find()) {
        ofRefusal.add(normalise(line));
      }
    }
    for (String line : lines(empty.output())) {
      ofProbes.add(normalise(line));
      ofRefusal.remove(normalise(line));
    }
    lines(input.output()).forEach(line -> ofRefusal.remove(normalise(line)));
    return new Contrast(ofProbes, ofRefusal, true);
  }

  /** The failure that a run shows, if it shows one. */
  public Optional<FailureSignature> read(Execution run) {
    Optional<FailureSignature> known = SignatureReader.of(run);
    if (!addsReasons || run.status() == 0 || run.ending() != Execution.Ending.EXITED) {
      return known;
    }
    List<String> lines = lines(run.output());
    List<String> reasons = reasons(known, lines, run);
    if (reasons.isEmpty()) {
      return known;
    }
    return Optional.of(
        known
            .orElse(FailureSignature.of(Signal.COMPILE_FAILURE, run.summary(), ""))
            .because(
                PREFIX.matcher(reasons.get(0)).replaceAll(""),
                reasons.stream().map(Contrast::normalise).toList()));
  }

  /** Whether the run has a complaint that only the text which is not IR got. */
  public boolean isRefusal(Execution run) {
    return !ofRefusal.isEmpty()
        && lines(run.output()).stream().map(Contrast::normalise).anyMatch(ofRefusal::contains);
  }

  /** The lines that may say why the run failed, the likeliest first. */
  private List<String> reasons(
      Optional<FailureSignature> known, List<String> lines, Execution run) {
    if (known.isPresent() && !known.get().isOnlyASignal()) {
      // A fatal error may only close a failure, and an exception may only introduce one.
      String message = known.get().messages().get(0);
      return message.startsWith("LLVM ERROR")
          ? latestFirst(lines, Pattern.compile("\\berror: "))
          : message.endsWith(":") ? latestFirst(lines, Pattern.compile(":\\n")) : List.of();
    }
    List<String> found = new ArrayList<>(latestFirst(lines, FATAL));
    // A program that aborts or exits has said why. One that a bad pointer killed has not.
    if (known.isEmpty() || run.status() == 134) {
      found.addAll(latestFirst(lines, FAILURE));
    }
    return found;
  }

  private List<String> latestFirst(List<String> lines, Pattern words) {
    List<String> found = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      // A line that ends with a colon goes on in the next, as a panic of Rust does.
      String whole =
          line.endsWith(":") && i + 1 < lines.size() ? line + "\n" + lines.get(i + 1) : line;
      if (words.matcher(whole).find() && !ofProbes.contains(normalise(whole))) {
        found.add(0, whole.replace('\n', ' '));
      }
    }
    return found;
  }

  /** The last lines, without IR, stacks, noise and the indented lines that quote source code. */
  private static List<String> lines(String output) {
    List<String> all = SignatureReader.lines(output);
    List<String> kept = new ArrayList<>();
    String before = "";
    for (String line : all.subList(Math.max(0, all.size() - LAST_LINES), all.size())) {
      if (!line.isBlank()
          && (!Character.isWhitespace(line.charAt(0)) || before.endsWith(":"))
          && Frame.parse(line).isEmpty()
          && !NOISE.matcher(line).find()) {
        kept.add(line.strip());
        before = line.strip();
      } else {
        before = "";
      }
    }
    return kept;
  }

  private static String normalise(String line) {
    String message = PREFIX.matcher(line.replace('\n', ' ')).replaceAll("");
    String text = Messages.normalise(DETAIL.matcher(message).replaceAll(Messages.ANY));
    return text.length() > LONGEST_REASON ? text.substring(0, LONGEST_REASON) + Messages.ANY : text;
  }

  /** The pin, with a wildcard for each symbol or string of the input that it names. */
  public static FailureSignature.Pin withoutNames(FailureSignature.Pin pin, byte[] input) {
    return pin.reason().isEmpty()
        ? pin
        : pin.withReason(Messages.withoutNames(pin.reason(), new String(input, UTF_8)));
  }
}
