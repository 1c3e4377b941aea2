package dev.irreduce.reducer.internal.twin;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Ranks the rules that may cure a program. The other ops with a failing op's name, its
 * <em>siblings</em>, probably compile, so each way in which it differs from one of them is a rule.
 * If nine {@code memref.alloca}s have no {@code alignment} and the failing one has, the rule is to
 * remove that.
 */
public final class TwinRules {
  private static final int MOST_SIBLINGS = 64;

  /** What an op shares with more siblings than this is hardly why it fails. */
  private static final double COMMON = 0.34;

  /** What the rules of each later suspect, and of a parent, count beside those before. */
  private static final double DISCOUNT = 0.7;

  private TwinRules() {}

  /**
   * One way in which an op differs from a sibling.
   *
   * @param feature what the op has. Differences with one feature are alternatives
   * @param weight how often that kind of difference is the cause, from 0 to 1
   */
  record Difference(String feature, double weight, TwinRule rule) {}

  private record Ranked(TwinRule rule, double score) {}

  /**
   * The rules, the most promising first.
   *
   * @param suspects the ops that may be at fault, the likeliest first
   */
  public static List<TwinRule> of(Program program, List<Op> suspects) {
    List<Ranked> ranked = new ArrayList<>();
    double trust = 1;
    for (Op op : suspects) {
      rank(program, op, trust, ranked);
      Op parent = op.parent();
      if (parent != null && !parent.has(Trait.MODULE)) {
        rank(program, parent, trust * DISCOUNT, ranked);
      }
      trust *= DISCOUNT;
    }
    Set<String> seen = new HashSet<>();
    return ranked.stream()
        .sorted(Comparator.comparingDouble(Ranked::score).reversed())
        .map(Ranked::rule)
        .filter(rule -> seen.add(rule.condition()))
        .toList();
  }

  private static void rank(Program program, Op op, double trust, List<Ranked> ranked) {
    List<Op> siblings =
        program.ops().stream()
            .filter(other -> other.name().equals(op.name()) && !other.equals(op))
            .sorted(Comparator.comparingInt(other -> Math.abs(other.id() - op.id())))
            .limit(MOST_SIBLINGS)
            .toList();
    Map<String, List<Difference>> byFeature = new LinkedHashMap<>();
    for (Op sibling : siblings) {
      Set<String> features = new HashSet<>();
      Stream.concat(
              OpDifferences.between(op, sibling).stream(),
              TypeDifferences.between(op, sibling, siblings).stream())
          .filter(each -> features.add(each.feature()))
          .forEach(
              each ->
                  byFeature.computeIfAbsent(each.feature(), key -> new ArrayList<>()).add(each));
    }
    for (List<Difference> differences : byFeature.values()) {
      double rarity = differences.size() / (double) siblings.size();
      Map<String, Long> votes =
          differences.stream()
              .collect(
                  Collectors.groupingBy(each -> each.rule().condition(), Collectors.counting()));
      // The value that most siblings have is tried first, and another one only much later.
      Set<String> seen = new HashSet<>();
      double share = 1;
      for (Difference each :
          differences.stream()
              .filter(other -> rarity >= 1 - COMMON && seen.add(other.rule().condition()))
              .sorted(
                  Comparator.comparingLong(
                      other -> -votes.getOrDefault(other.rule().condition(), 0L)))
              .limit(2)
              .toList()) {
        ranked.add(new Ranked(each.rule(), trust * rarity * each.weight() * share));
        share /= 3;
      }
    }
  }
}
