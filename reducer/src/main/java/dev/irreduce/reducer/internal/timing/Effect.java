package dev.irreduce.reducer.internal.timing;

import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.diff.Comparison;
import dev.irreduce.reducer.internal.document.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;

/**
 * Something that a study has shown.
 *
 * @param factors the passes or switches that it is about
 * @param details one line for each step from the pass to the time
 */
record Effect(Kind kind, List<String> factors, String summary, List<String> details) {
  private static final int OPS_SHOWN = 8;

  /** What a finding is about. */
  enum Kind {
    /** The time. */
    SPEED,
    /** Whether the program builds and is right. */
    DEPENDENCY
  }

  public static List<Effect> of(Study study) throws IOException {
    List<Effect> findings = new ArrayList<>();
    for (Set<Integer> group : groups(study)) {
      findings.add(speed(study, group));
    }
    for (int i = 0; i < study.factors().size(); i++) {
      Row row = study.singles().get(i);
      if (row.status() != study.base().status()) {
        findings.add(dependency(study, study.factors().get(i), row));
      }
    }
    if (findings.isEmpty()
        && (study.matters(study.opposite())
            || study.opposite().status() != study.base().status())) {
      findings.add(
          new Effect(
              study.opposite().status() == study.base().status() ? Kind.SPEED : Kind.DEPENDENCY,
              List.of(),
              "None matters alone, but "
                  + study.opposite().name()
                  + " differs. "
                  + (study.settings().adding()
                      ? "They need each other; try without --add-one-in."
                      : "Some stand in for each other; try --add-one-in."),
              explain(study, study.opposite())));
    }
    return findings;
  }

  /** The factors that matter, with those that interact in one set. */
  private static List<Set<Integer>> groups(Study study) {
    List<Set<Integer>> groups = new ArrayList<>();
    study.mattering().forEach(factor -> groups.add(new TreeSet<>(Set.of(factor))));
    for (Study.Pair pair : study.pairs()) {
      List<Set<Integer>> joined =
          groups.stream()
              .filter(group -> group.contains(pair.first()) || group.contains(pair.second()))
              .toList();
      if (joined.size() == 2 && study.interacts(pair)) {
        groups.remove(joined.get(1));
        joined.get(0).addAll(joined.get(1));
      }
    }
    return groups;
  }

  private static Effect speed(Study study, Set<Integer> group) throws IOException {
    List<String> names = group.stream().map(study.factors()::get).toList();
    List<String> details = new ArrayList<>();
    for (int factor : group) {
      details.addAll(explain(study, study.singles().get(factor)));
    }
    String with = study.settings().adding() ? "with" : "without";
    String alone =
        group.stream()
            .map(factor -> times(study.ratio(study.singles().get(factor))))
            .collect(joining(" and "));
    String together =
        study.pairs().stream()
            .filter(pair -> group.contains(pair.first()) && group.contains(pair.second()))
            .map(
                pair ->
                    pair.row().status() == Row.Status.OK
                        ? times(study.ratio(pair.row()))
                        : pair.row().status().label())
            .collect(joining(", "));
    boolean helps =
        (study.ratio(study.singles().get(group.iterator().next())) > 1)
            != study.settings().adding();
    return new Effect(
        Kind.SPEED,
        names,
        names.size() == 1
            ? names.get(0)
                + (helps ? " makes it faster: " : " makes it slower: ")
                + alone
                + " the time "
                + with
                + " it."
            : String.join(" and ", names)
                + " interact, so they are one finding: "
                + alone
                + " the time "
                + with
                + " each, and "
                + together
                + " "
                + with
                + (names.size() == 2 ? " both." : " two."),
        details);
  }

  private static Effect dependency(Study study, String factor, Row row) throws IOException {
    String with = study.settings().adding() ? "with " : "without ";
    String summary =
        switch (row.status()) {
          case OK ->
              study.base().name()
                  + " is WRONG, but right "
                  + with
                  + factor
                  + (study.settings().adding()
                      ? ": a correctness dependency."
                      : ": suspect it of a miscompile.");
          case WRONG ->
              "The result is WRONG "
                  + with
                  + factor
                  + (study.settings().adding()
                      ? ": it miscompiles, or needs an earlier pass."
                      : ": a correctness dependency.");
          case TIMEOUT -> "It does not finish " + with + factor + ": a dependency.";
          case BUILD_FAILED -> "It does not build " + with + factor + ": a dependency.";
        };
    List<String> details = new ArrayList<>(explain(study, row));
    row.trouble()
        .flatMap(
            run ->
                (run.stderr() + run.stdout())
                    .lines()
                    .filter(line -> !line.isBlank())
                    .findFirst()
                    .or(() -> Optional.of("exit " + run.status())))
        .ifPresent(line -> details.add("  said:   " + Text.clip(line, 200)));
    return new Effect(Kind.DEPENDENCY, List.of(factor), summary, details);
  }

  /** From the pass, by way of the IR and the hardware, to the time. */
  private static List<String> explain(Study study, Row row) throws IOException {
    Row base = study.base();
    List<String> lines = new ArrayList<>(List.of(row.name() + ", against " + base.name() + ":"));
    if (row.built().ir().isPresent()) {
      List<Comparison.Count> counts = Comparison.of(read(base), read(row)).changedCounts();
      lines.add(
          "  IR:     "
              + (counts.isEmpty()
                  ? "the same op counts"
                  : counts.stream()
                          .limit(OPS_SHOWN)
                          .map(
                              count ->
                                  count.name()
                                      + " "
                                      + count.reference()
                                      + " -> "
                                      + count.generated())
                          .collect(joining(", "))
                      + (counts.size() > OPS_SHOWN
                          ? ", and " + (counts.size() - OPS_SHOWN) + " more"
                          : "")));
    }
    if (row.counters().isPresent()) {
      ToolRunner.Counted before = base.counters().orElseThrow();
      ToolRunner.Counted after = row.counters().orElseThrow();
      lines.add(
          "  memory: page faults "
              + count(before.pageFaults(), 0)
              + " -> "
              + count(after.pageFaults(), 0)
              + ", peak "
              + count(before.peakBytes(), 20)
              + " -> "
              + count(after.peakBytes(), 20)
              + " MiB");
    }
    row.least()
        .ifPresent(
            least ->
                lines.add(
                    String.format(
                        Locale.ROOT,
                        "  time:   %.2f -> %.2f ms",
                        base.least().orElse(Double.NaN),
                        least)));
    return lines;
  }

  private static Program read(Row row) throws IOException {
    return Program.read(Source.read(row.built().ir().orElseThrow()), FactTable.bundled());
  }

  private static String count(OptionalLong number, int shift) {
    return number.isPresent() ? Text.number(number.getAsLong() >> shift) : "unknown";
  }

  static String times(double ratio) {
    return String.format(Locale.ROOT, "%.2fx", ratio);
  }
}
