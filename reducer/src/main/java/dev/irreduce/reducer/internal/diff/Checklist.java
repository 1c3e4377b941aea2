package dev.irreduce.reducer.internal.diff;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Diff.Finding;
import dev.irreduce.reducer.Diff.Finding.Cause;
import dev.irreduce.reducer.Diff.Finding.Severity;
import dev.irreduce.reducer.Diff.Finding.Status;
import dev.irreduce.reducer.internal.document.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes findings: one for each of the policy's checks, and one for each difference of dataflow. */
record Checklist(ProgramPair programs) {
  private static final int WIDTH = 140;
  private static final int VALUES_SHOWN = 6;

  /** A value that a check counts, such as {@code div_by<16>}, and the argument that it is about. */
  private record Feature(String text, long operand) {}

  /** Runs each check that finds something to count in either program. */
  List<Finding> checks() {
    List<Finding> findings = new ArrayList<>();
    Map<String, List<List<Op>>> old = byName(programs.ours());
    Map<String, List<List<Op>>> now = byName(programs.theirs());
    Set<String> allNames = new TreeSet<>(old.keySet());
    allNames.addAll(now.keySet());
    for (Policy.Check check : programs.policy().checks.values()) {
      List<String> names = allNames.stream().filter(check.selector()::names).toList();
      boolean mayBeMissing =
          check.onlyWith().isPresent()
              && now.keySet().stream().noneMatch(check.onlyWith().get().asMatchPredicate());
      for (List<String> group :
          check.eachOp() ? names.stream().map(List::of).toList() : List.of(names)) {
        String item = check.item() + (check.eachOp() ? ": " + group.get(0) : "");
        run(
                check,
                item,
                opsOf(check, group, old, programs.ours()),
                opsOf(check, group, now, programs.theirs()),
                mayBeMissing)
            .ifPresent(findings::add);
      }
    }
    return findings.stream().map(this::ruled).toList();
  }

  /** The faults of the host that the policy states outright, since the IR cannot show them. */
  List<Finding> hostFaults() {
    String item = "host fault, from the policy";
    return programs.policy().rulings.stream()
        .filter(ruling -> ruling.match().isEmpty())
        .map(
            ruling ->
                new Finding(
                    item,
                    Status.DIFFERS,
                    Severity.CRITICAL,
                    "-",
                    "-",
                    0,
                    0,
                    ruling.reason(),
                    false,
                    Optional.of(ruling.cause())))
        .toList();
  }

  /** Applies the first of the policy's rulings that matches a finding. */
  private Finding ruled(Finding finding) {
    String text = finding.item() + " " + finding.reference() + " " + finding.generated();
    for (Policy.Ruling ruling : programs.policy().rulings) {
      if (finding.severity() != Severity.INFO
          && ruling.match().filter(pattern -> pattern.matcher(text).find()).isPresent()) {
        return new Finding(
            finding.item(),
            finding.status(),
            ruling.cause() == Cause.ACCEPTED ? Severity.WARN : finding.severity(),
            finding.reference(),
            finding.generated(),
            finding.referenceLine(),
            finding.generatedLine(),
            ruling.reason(),
            finding.onlySpeed(),
            Optional.of(ruling.cause()));
      }
    }
    return finding;
  }

  /** A program's ops by their form, but for unused constants. */
  private static Collection<List<Op>> byForm(Graph graph) {
    Map<Long, List<Op>> groups = new LinkedHashMap<>();
    for (Op op : graph.program.ops()) {
      if (!op.has(Trait.CONSTANT)
          || op.results().stream().anyMatch(result -> !result.uses().isEmpty())) {
        groups.computeIfAbsent(graph.form(op).hash(), key -> new ArrayList<>()).add(op);
      }
    }
    return groups.values();
  }

  private static Map<String, List<List<Op>>> byName(Graph graph) {
    return byForm(graph).stream().collect(groupingBy(ops -> ops.get(0).name()));
  }

  /** The ops with these names in whose label a check finds something, in the order of the text. */
  private static List<Op> opsOf(
      Policy.Check check, List<String> names, Map<String, List<List<Op>>> all, Graph graph) {
    return names.stream()
        .flatMap(name -> all.getOrDefault(name, List.of()).stream())
        .filter(ops -> !values(check, graph.label(ops.get(0))).isEmpty())
        .flatMap(List::stream)
        .sorted(Comparator.comparingInt(Op::id))
        .toList();
  }

  private Optional<Finding> run(
      Policy.Check check, String item, List<Op> oldOps, List<Op> newOps, boolean mayBeMissing) {
    Map<Feature, List<Op>> old = features(check, oldOps, programs.ours(), programs.ourHashes());
    Map<Feature, List<Op>> now = features(check, newOps, programs.theirs(), programs.theirHashes());
    if (old.isEmpty() && now.isEmpty()) {
      return Optional.empty();
    }
    List<Op> lost = surplus(old, now, check.distinct());
    List<Op> gained = surplus(now, old, check.distinct());
    Status status =
        lost.isEmpty()
            ? (gained.isEmpty() ? Status.MATCH : Status.EXTRA)
            : gained.isEmpty() ? Status.MISSING : Status.DIFFERS;
    Severity severity =
        switch (status) {
          case MATCH, SEMANTIC_EQUIV -> Severity.INFO;
          case MISSING -> check.missing();
          case EXTRA -> check.extra();
          // Values on different operands are unrelated: one is missing and the other is extra.
          case DIFFERS ->
              check.byOperand()
                  ? Collections.min(List.of(check.missing(), check.extra()))
                  : check.severity();
        };
    if (severity == Severity.CRITICAL
        && ((mayBeMissing && status == Status.MISSING)
            || Math.max(lost.size(), gained.size()) <= check.tolerance())) {
      severity = Severity.WARN;
    }
    return Optional.of(
        new Finding(
            item,
            status,
            severity,
            summary(old, now, check),
            summary(now, old, check),
            lost.isEmpty() ? 0 : programs.ours().line(lost.get(0)),
            gained.isEmpty() ? 0 : programs.theirs().line(gained.get(0)),
            severity == Severity.INFO ? "None" : check.action(),
            check.onlySpeed(),
            Optional.empty()));
  }

  private Map<Feature, List<Op>> features(
      Policy.Check check, List<Op> ops, Graph graph, SemanticHashes hashes) {
    Map<Feature, List<Op>> features = new LinkedHashMap<>();
    Map<String, List<String>> found = new HashMap<>();
    for (Op op : ops) {
      long operand =
          check.byOperand() && !op.uses().isEmpty()
              ? identity(op.uses().get(0).value(), graph, hashes)
              : 0;
      for (String text : found.computeIfAbsent(graph.label(op), label -> values(check, label))) {
        features.computeIfAbsent(new Feature(text, operand), key -> new ArrayList<>()).add(op);
      }
    }
    return features;
  }

  /** Tells arguments apart. All computed values get 0, as they may differ for an earlier reason. */
  private static long identity(Value value, Graph graph, SemanticHashes hashes) {
    Value origin = hashes.origin(value);
    return origin.producer() == null ? graph.structure(origin) : 0;
  }

  /** What a check counts in an op's label. Without {@code text} it counts the op, as one "". */
  private static List<String> values(Policy.Check check, String label) {
    Optional<Pattern> text = check.selector().text();
    return text.isEmpty() ? List.of("") : Policy.captures(text.get(), label).toList();
  }

  /** The ops whose feature one side has more often. Those whose partner lacks it come first. */
  private List<Op> surplus(
      Map<Feature, List<Op>> side, Map<Feature, List<Op>> other, boolean distinct) {
    List<Op> surplus = new ArrayList<>();
    side.forEach(
        (feature, ops) -> {
          int more =
              distinct
                  ? (other.containsKey(feature) ? 0 : 1)
                  : ops.size() - other.getOrDefault(feature, List.of()).size();
          if (more <= 0) {
            return;
          }
          Set<Op> kept = new HashSet<>(other.getOrDefault(feature, List.of()));
          ops.stream()
              .sorted(Comparator.comparing(op -> kept.contains(programs.pairs().partner(op))))
              .limit(more)
              .forEach(surplus::add);
        });
    return surplus;
  }

  /** The values with their counts, those that the other side lacks first. */
  private static String summary(
      Map<Feature, List<Op>> side, Map<Feature, List<Op>> other, Policy.Check check) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    Comparator<Feature> sharedLast = Comparator.comparing(other::containsKey);
    for (Feature feature :
        side.keySet().stream().sorted(sharedLast.thenComparing(Feature::text)).toList()) {
      counts.merge(feature.text(), requireNonNull(side.get(feature)).size(), Integer::sum);
    }
    List<String> parts = new ArrayList<>();
    counts.forEach(
        (text, count) ->
            parts.add(
                text.isEmpty()
                    ? "" + count
                    : (check.distinct() ? "" : count + " x ") + Source.decode(text)));
    String shown = parts.stream().limit(VALUES_SHOWN).collect(joining("; "));
    return counts.isEmpty()
        ? "0"
        : Text.clip(shown, WIDTH) + (counts.size() > VALUES_SHOWN ? "; ..." : "");
  }

  Finding describe(Difference difference) {
    Op old = difference.reference();
    Op now = difference.generated();
    String names =
        Stream.of(old, now)
            .filter(Objects::nonNull)
            .map(Op::name)
            .distinct()
            .collect(joining(" / "));
    String first = old == null ? "-" : Graph.written(old);
    String second = now == null ? "-" : Graph.written(now);
    if (old != null && now != null) {
      // In a long op, such as a function, the change may be far from the start.
      String ourLabel = programs.ours().label(old);
      String theirLabel = programs.theirs().label(now);
      int common = Arrays.mismatch(ourLabel.toCharArray(), theirLabel.toCharArray());
      if (common > WIDTH / 2) {
        first = "..." + Source.decode(ourLabel.substring(common - WIDTH / 4));
        second = "..." + Source.decode(theirLabel.substring(common - WIDTH / 4));
      }
    }
    boolean acts =
        difference.severity() != Severity.INFO && difference.status() != Status.SEMANTIC_EQUIV;
    String detail = Text.clip(Source.decode(difference.detail()), WIDTH);
    return ruled(
        new Finding(
            difference.kind().words
                + (names.isEmpty() ? "" : ": " + Source.decode(names))
                + (detail.isEmpty() ? "" : " (" + detail + ")"),
            difference.status(),
            difference.severity(),
            Text.clip(first, WIDTH),
            Text.clip(second, WIDTH),
            old == null ? 0 : programs.ours().line(old),
            now == null ? 0 : programs.theirs().line(now),
            acts ? difference.kind().action : "None",
            difference.severity() != Severity.CRITICAL,
            Optional.empty()));
  }
}
