package dev.irreduce.reducer.internal.report;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.internal.search.Attempt;
import dev.irreduce.reducer.internal.search.Search;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The closing summary of a run. */
public record Summary(
    Program input,
    Outcome baseline,
    int calls,
    List<Attempt> attempts,
    Search.Result result,
    Findings findings) {
  private static final int ROWS = 20;
  private static final int REJECTED_ROWS = 4;
  private static final int SHORT_LINES = 60;
  private static final int SHORT_BYTES = 8000;

  /** For the terminal: the matrix abridged, and the IR if it is short. */
  public String brief(Path output, Path runFolder) {
    String text = result.program().source().text();
    boolean isShort = text.length() <= SHORT_BYTES && text.lines().count() <= SHORT_LINES;
    return matrix(ROWS)
        + "\n"
        + (isShort ? text.replaceAll("[\\p{Cc}&&[^\t\n]]", "").stripTrailing() + "\n\n" : "")
        + sizes()
        + "Result:   "
        + output
        + "\nEvidence: "
        + runFolder
        + "\n";
  }

  /** For the run folder: every step, and what each pass cost. */
  public String full() {
    return sizes() + "\n" + matrix(Integer.MAX_VALUE) + "\n" + passes();
  }

  private String sizes() {
    return String.format(
            Locale.ROOT,
            "Reduced %s to %s in %,d oracle calls.\n",
            size(input),
            size(result.program()),
            calls)
        + (result.ending() == Search.Ending.FIXPOINT
            ? ""
            : "Stopped early: " + result.reason() + ".\n")
        + "Weakest tag: "
        + result.tag().label()
        + ".\n"
        + findings.describe(result.rate());
  }

  private static String size(Program program) {
    int count = program.isStructured() ? program.ops().size() : program.tokens().count();
    return String.format(
        Locale.ROOT,
        "%,d %s%s (%,d bytes)",
        count,
        program.isStructured() ? "op" : "token",
        count == 1 ? "" : "s",
        program.source().raw().length());
  }

  /** The kept steps, and the last rejected edits, which show why the rest had to stay. */
  private String matrix(int limit) {
    Table table = new Table("variant", "hypothesis", "oracle", "result", "target signal", "kept?");
    table.add(
        "input",
        "the input shows the failure",
        Tag.OBSERVE.label(),
        label(baseline.verdict()),
        clip(baseline.signature(), 44),
        "baseline");
    List<Attempt> kept = attempts.stream().filter(Attempt::kept).toList();
    List<Attempt> rejected =
        attempts.stream()
            .filter(attempt -> !attempt.kept() && attempt.tag() != Tag.OBSERVE)
            .toList();
    Set<Attempt> shown =
        new HashSet<>(
            rejected.subList(Math.max(0, rejected.size() - REJECTED_ROWS), rejected.size()));
    int step = 0;
    for (Attempt attempt : attempts) {
      step += attempt.kept() ? 1 : 0;
      boolean abridged = kept.size() > limit && step > limit / 2 && step <= kept.size() - limit / 2;
      if (attempt.kept() && abridged && step == limit / 2 + 1) {
        table.add("...", (kept.size() - limit) + " more steps", "", "", "", "yes");
      } else if (attempt.kept() ? !abridged : shown.contains(attempt)) {
        table.add(
            attempt.kept()
                ? "step " + step + " (" + attempt.ops() + " ops)"
                : "call " + attempt.call(),
            clip(attempt.hypothesis(), 56),
            attempt.tag().label(),
            label(attempt.outcome().verdict()),
            clip(attempt.outcome().signature(), 44),
            attempt.kept() ? "yes" : "no");
      }
    }
    return table.toString();
  }

  /** The calls and gains of each pass. */
  public String passes() {
    Map<String, int[]> totals = new LinkedHashMap<>();
    int ops = input.ops().size();
    int bytes = input.source().raw().length();
    for (Attempt attempt : attempts) {
      int[] total = totals.computeIfAbsent(attempt.pass(), pass -> new int[4]);
      total[0]++;
      if (attempt.kept()) {
        total[1]++;
        total[2] += ops - attempt.ops();
        total[3] += bytes - attempt.bytes();
        ops = attempt.ops();
        bytes = attempt.bytes();
      }
    }
    Table table = new Table("edit", "calls", "gains", "ops removed", "bytes removed");
    totals.forEach((pass, total) -> table.add(pass, total[0], total[1], total[2], total[3]));
    return table.toString();
  }

  private static String label(Verdict verdict) {
    return verdict.name().toLowerCase(Locale.ROOT);
  }

  private static String clip(String text, int width) {
    return text.length() <= width ? text : text.substring(0, width - 3) + "...";
  }
}
