package dev.irreduce.reducer.internal.diff;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.document.Text;
import java.util.ArrayList;
import java.util.Arrays;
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
import java.util.stream.Stream;

/** Holds a comparison up to a policy's checks. */
final class Checklist {
  private static final int WIDTH = 140;
  private static final int VALUES_SHOWN = 6;

  private final Comparison comparison;

  /** Something that a check has found in an op. */
  private record Feature(String text, long operand) {}

  private Checklist(Comparison comparison) {
    this.comparison = comparison;
  }

  /** What the checks find, and then each place where the dataflow parts. */
  static List<Finding> of(Comparison comparison, Policy policy) {
    Checklist list = new Checklist(comparison);
    List<Finding> findings = new ArrayList<>();
    Map<String, List<Op>> old = byName(comparison.ours);
    Map<String, List<Op>> now = byName(comparison.theirs);
    for (Policy.Check check : policy.checks.values()) {
      List<String> names =
          Stream.concat(old.keySet().stream(), now.keySet().stream())
              .distinct()
              .filter(check.selector()::names)
              .sorted()
              .toList();
      boolean softened =
          check
              .unless()
              .filter(pattern -> now.keySet().stream().noneMatch(pattern.asMatchPredicate()))
              .isPresent();
      for (List<String> group :
          check.eachOp() ? names.stream().map(List::of).toList() : List.of(names)) {
        list.run(
                check,
                check.item() + (check.eachOp() ? ": " + group.get(0) : ""),
                opsOf(group, old),
                opsOf(group, now),
                softened)
            .ifPresent(findings::add);
      }
    }
    comparison.differences.forEach(difference -> findings.add(list.describe(difference)));
    return findings.stream().map(finding -> finding.ruledBy(policy.rulings)).toList();
  }

  private static Map<String, List<Op>> byName(Graph graph) {
    return graph.program.ops().stream().collect(groupingBy(Op::name));
  }

  /** Unused constants are noise. */
  private static List<Op> opsOf(List<String> names, Map<String, List<Op>> all) {
    return names.stream()
        .flatMap(name -> all.getOrDefault(name, List.of()).stream())
        .filter(
            op ->
                !op.has(Trait.CONSTANT)
                    || op.results().stream().anyMatch(result -> !result.uses().isEmpty()))
        .sorted(Comparator.comparingInt(Op::id))
        .toList();
  }

  private Optional<Finding> run(
      Policy.Check check, String item, List<Op> oldOps, List<Op> newOps, boolean softened) {
    Map<Feature, List<Op>> old = features(check, oldOps, comparison.ours, comparison.ourMeanings);
    Map<Feature, List<Op>> now =
        features(check, newOps, comparison.theirs, comparison.theirMeanings);
    if (old.isEmpty() && now.isEmpty()) {
      return Optional.empty();
    }
    List<Op> lost = surplus(old, now, check.distinct());
    List<Op> gained = surplus(now, old, check.distinct());
    Status status =
        lost.isEmpty()
            ? (gained.isEmpty() ? Status.MATCH : Status.EXTRA)
            : gained.isEmpty() ? Status.MISSING : Status.DIFFERS;
    Severity severity = check.severities().getOrDefault(status, Severity.INFO);
    if (status == Status.DIFFERS && check.byOperand()) {
      // Values on different operands have nothing to do with each other.
      severity =
          Collections.min(
              List.of(
                  requireNonNull(check.severities().get(Status.MISSING)),
                  requireNonNull(check.severities().get(Status.EXTRA))));
    }
    if (severity == Severity.CRITICAL
        && ((softened && status == Status.MISSING)
            || Math.max(lost.size(), gained.size()) <= check.tolerance())) {
      severity = Severity.WARN;
    }
    return Optional.of(
        new Finding(
            item,
            summary(old, now, check),
            summary(now, old, check),
            lost.isEmpty() ? 0 : comparison.ours.line(lost.get(0)),
            gained.isEmpty() ? 0 : comparison.theirs.line(gained.get(0)),
            status,
            severity,
            check.onlySpeed(),
            severity == Severity.INFO ? "None" : check.action(),
            Optional.empty()));
  }

  private Map<Feature, List<Op>> features(
      Policy.Check check, List<Op> ops, Graph graph, Meanings meanings) {
    Map<Feature, List<Op>> features = new LinkedHashMap<>();
    Map<String, List<String>> found = new HashMap<>();
    for (Op op : ops) {
      long operand =
          check.byOperand() && !op.uses().isEmpty()
              ? identity(op.uses().get(0).value(), graph, meanings)
              : 0;
      for (String text : found.computeIfAbsent(graph.label(op), label -> values(check, label))) {
        features.computeIfAbsent(new Feature(text, operand), key -> new ArrayList<>()).add(op);
      }
    }
    return features;
  }

  /**
   * Arguments can be told apart for certain; a computed value may differ for a reason further up.
   */
  private static long identity(Value value, Graph graph, Meanings meanings) {
    Value origin = meanings.origin(value);
    return origin.producer() == null ? graph.shape(origin) : 0;
  }

  private static List<String> values(Policy.Check check, String label) {
    return check
        .selector()
        .text()
        .map(
            pattern ->
                pattern
                    .matcher(label)
                    .results()
                    .map(
                        match ->
                            requireNonNullElse(match.group(Math.min(1, match.groupCount())), ""))
                    .toList())
        .orElse(List.of(""));
  }

  /**
   * The ops of the features that one side has more of; those with a difference of their own first.
   */
  private List<Op> surplus(
      Map<Feature, List<Op>> side, Map<Feature, List<Op>> other, boolean distinct) {
    List<Op> surplus = new ArrayList<>();
    side.forEach(
        (feature, ops) -> {
          int more =
              distinct
                  ? (other.containsKey(feature) ? 0 : 1)
                  : ops.size() - other.getOrDefault(feature, List.of()).size();
          Set<Op> kept =
              new HashSet<>(more > 0 ? other.getOrDefault(feature, List.of()) : List.of());
          ops.stream()
              .sorted(Comparator.comparing(op -> kept.contains(comparison.pairs.partner(op))))
              .limit(Math.max(0, more))
              .forEach(surplus::add);
        });
    return surplus;
  }

  /** The values with their counts, those that the other side lacks first. */
  private static String summary(
      Map<Feature, List<Op>> side, Map<Feature, List<Op>> other, Policy.Check check) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    side.keySet().stream()
        .sorted(
            Comparator.comparing((Feature feature) -> other.containsKey(feature))
                .thenComparing(Feature::text))
        .forEach(
            feature ->
                counts.merge(
                    feature.text(), requireNonNull(side.get(feature)).size(), Integer::sum));
    String shown =
        counts.entrySet().stream()
            .limit(VALUES_SHOWN)
            .map(
                entry ->
                    entry.getKey().isEmpty()
                        ? "" + entry.getValue()
                        : (check.distinct() ? "" : entry.getValue() + " x ")
                            + Source.decode(entry.getKey()))
            .collect(joining("; "));
    return counts.isEmpty()
        ? "0"
        : Text.clip(shown, WIDTH) + (counts.size() > VALUES_SHOWN ? "; ..." : "");
  }

  private Finding describe(Difference difference) {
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
    // In a long op, such as a function, the change may be far from the start.
    int common =
        old == null || now == null
            ? 0
            : Arrays.mismatch(
                comparison.ours.label(old).toCharArray(),
                comparison.theirs.label(now).toCharArray());
    if (old != null && now != null && common > WIDTH / 2) {
      first = "..." + Source.decode(comparison.ours.label(old).substring(common - WIDTH / 4));
      second = "..." + Source.decode(comparison.theirs.label(now).substring(common - WIDTH / 4));
    }
    boolean acts =
        difference.severity() != Severity.INFO && difference.status() != Status.SEMANTIC_EQUIV;
    return new Finding(
        difference.kind().words
            + (names.isEmpty() ? "" : ": " + Source.decode(names))
            + (difference.detail().isEmpty()
                ? ""
                : " (" + Text.clip(Source.decode(difference.detail()), WIDTH) + ")"),
        Text.clip(first, WIDTH),
        Text.clip(second, WIDTH),
        old == null ? 0 : comparison.ours.line(old),
        now == null ? 0 : comparison.theirs.line(now),
        difference.status(),
        difference.severity(),
        difference.severity() != Severity.CRITICAL,
        acts ? difference.kind().action : "None",
        Optional.empty());
  }
}
