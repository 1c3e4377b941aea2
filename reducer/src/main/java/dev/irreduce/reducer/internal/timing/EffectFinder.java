package dev.irreduce.reducer.internal.timing;

import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.PassStudy.Effect;
import dev.irreduce.reducer.PassStudy.Effect.Kind;
import dev.irreduce.reducer.PassStudy.Status;
import dev.irreduce.reducer.internal.diff.OpCount;
import dev.irreduce.reducer.internal.document.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;

/** Puts into words what a finished study has shown. */
record EffectFinder(Study study) {
  private static final int OPS_SHOWN = 8;

  List<Effect> find() throws IOException {
    List<Effect> effects = new ArrayList<>();
    for (Set<Integer> group : groups()) {
      effects.add(speed(group));
    }
    for (int i = 0; i < study.factors.size(); i++) {
      TimedVariant variant = study.singles.get(i);
      if (variant.status() != study.base.status()) {
        effects.add(dependency(study.factors.get(i), variant));
      }
    }
    TimedVariant opposite = study.opposite;
    boolean sameStatus = opposite.status() == study.base.status();
    if (effects.isEmpty() && (study.matters(opposite) || !sameStatus)) {
      String advice =
          study.settings.adding()
              ? "They need each other; try without --add-one-in."
              : "Some stand in for each other; try --add-one-in.";
      String summary = "None matters alone, but " + opposite.name() + " differs. " + advice;
      effects.add(
          new Effect(
              sameStatus ? Kind.SPEED : Kind.DEPENDENCY, summary, List.of(), explain(opposite)));
    }
    return List.copyOf(effects);
  }

  /** The factors that matter, with those that interact in one set. */
  private List<Set<Integer>> groups() {
    List<Set<Integer>> groups = new ArrayList<>();
    study.mattering().forEach(factor -> groups.add(new TreeSet<>(Set.of(factor))));
    for (Study.Pair pair : study.pairs) {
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

  private Effect speed(Set<Integer> group) throws IOException {
    List<String> names = group.stream().map(study.factors::get).toList();
    List<String> details = new ArrayList<>();
    for (int factor : group) {
      details.addAll(explain(study.singles.get(factor)));
    }
    String with = study.settings.adding() ? "with" : "without";
    String alone =
        group.stream()
            .map(factor -> times(study.ratio(study.singles.get(factor))))
            .collect(joining(" and "));
    String together =
        study.pairs.stream()
            .filter(pair -> group.contains(pair.first()) && group.contains(pair.second()))
            .map(Study.Pair::variant)
            .map(both -> both.status() == Status.OK ? times(study.ratio(both)) : both.result())
            .collect(joining(", "));
    boolean helps =
        (study.ratio(study.singles.get(group.iterator().next())) > 1) != study.settings.adding();
    String summary =
        names.size() == 1
            ? "%s makes it %s: %s the time %s it."
                .formatted(names.get(0), helps ? "faster" : "slower", alone, with)
            : "%s interact, so they are one finding: %s the time %s each, and %s %s %s."
                .formatted(
                    String.join(" and ", names),
                    alone,
                    with,
                    together,
                    with,
                    names.size() == 2 ? "both" : "two");
    return new Effect(Kind.SPEED, summary, names, List.copyOf(details));
  }

  private Effect dependency(String factor, TimedVariant variant) throws IOException {
    boolean adding = study.settings.adding();
    String change = (adding ? "with " : "without ") + factor;
    String needed = ": a correctness dependency.";
    String summary =
        switch (variant.status()) {
          case OK ->
              study.base.name()
                  + " is WRONG, but right "
                  + change
                  + (adding ? needed : ": suspect it of a miscompile.");
          case WRONG ->
              "The result is WRONG "
                  + change
                  + (adding ? ": it miscompiles, or needs an earlier pass." : needed);
          case TIMEOUT -> "It does not finish " + change + ": a dependency.";
          case BUILD_FAILED -> "It does not build " + change + ": a dependency.";
        };
    List<String> details = new ArrayList<>(explain(variant));
    variant.failedRun().ifPresent(run -> details.add("  said:   " + run.firstLine()));
    return new Effect(Kind.DEPENDENCY, summary, List.of(factor), List.copyOf(details));
  }

  /** Lines that say how a variant differs from the base in op counts, memory and time. */
  private List<String> explain(TimedVariant variant) throws IOException {
    TimedVariant base = study.base;
    List<String> lines =
        new ArrayList<>(List.of(variant.name() + ", against " + base.name() + ":"));
    if (variant.checked().ir().isPresent()) {
      lines.add("  IR:     " + describe(OpCount.changed(opCounts(base), opCounts(variant))));
    }
    if (variant.status() != Status.BUILD_FAILED) {
      TimedVariant.Checked before = base.checked();
      TimedVariant.Checked after = variant.checked();
      lines.add(
          "  memory: page faults %s -> %s, peak %s -> %s MiB"
              .formatted(
                  count(before.pageFaults(), 0),
                  count(after.pageFaults(), 0),
                  count(before.peakBytes(), 20),
                  count(after.peakBytes(), 20)));
    }
    double baseMs = base.minMs().orElse(Double.NaN);
    variant
        .minMs()
        .ifPresent(
            ms -> lines.add(String.format(Locale.ROOT, "  time:   %.2f -> %.2f ms", baseMs, ms)));
    return List.copyOf(lines);
  }

  private static String describe(List<OpCount> changes) {
    String shown =
        changes.stream()
            .limit(OPS_SHOWN)
            .map(each -> each.name() + " " + each.reference() + " -> " + each.generated())
            .collect(joining(", "));
    int more = changes.size() - OPS_SHOWN;
    return changes.isEmpty()
        ? "the same op counts"
        : shown + (more > 0 ? ", and " + more + " more" : "");
  }

  private static Map<String, Integer> opCounts(TimedVariant variant) throws IOException {
    Source ir = Source.read(variant.checked().ir().orElseThrow());
    return Program.read(ir, FactTable.bundled()).opCounts();
  }

  private static String count(OptionalLong number, int shift) {
    return number.isPresent() ? Text.number(number.getAsLong() >> shift) : "unknown";
  }

  static String times(double ratio) {
    return String.format(Locale.ROOT, "%.2fx", ratio);
  }
}
