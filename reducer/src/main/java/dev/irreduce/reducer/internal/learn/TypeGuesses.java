package dev.irreduce.reducer.internal.learn;

import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where an op's text gives its result's type, from the ways in which its results are used.
 *
 * <p>In {@code %v = my.peek %p : !my.ref<f32>}, the type after the colon may be that of {@code %v}.
 * But say that {@code my.add %v, %w : f32} follows, and that another {@code my.add} has taken a
 * declared {@code f32} in the same place. Then {@code %v} is an {@code f32}, and the rule that fits
 * is {@code element(first)}. Each new rule settles more types, so this is done a few times over.
 */
final class TypeGuesses {
  private static final int ROUNDS = 2;
  private static final int MOST_EXAMPLES = 16;
  private static final int MOST_USES = 3;

  /** The share of the evidence that a rule must fit, since some of the evidence is guessed too. */
  private static final double AGREEMENT = 0.7;

  /** Of rules that fit equally well, the first is taken. */
  private static final List<String> RULES =
      List.of(Types.USUAL, "first", "bare", "element(first)", "bool(first)", "element(last)");

  private static final Pattern SCALAR = Pattern.compile("index|[su]?i\\d+|b?f\\d+");
  private static final Pattern TAKES_A_CONDITION =
      Pattern.compile("(?i).*[._](if|cond_br|condition|select|assert)");

  private final Map<String, List<Op>> examples;
  private final Types types;
  private final Map<String, String> resultRules = new TreeMap<>();

  /** The ops with results of a certain type, which for an unknown custom op only a tool gives. */
  private final Set<String> toldByTool = new HashSet<>();

  /** By {@link #placeOf}. */
  private final Map<String, String> operandRules = new HashMap<>();

  /** A type that a result or an operand of an op seems to have. */
  private record Evidence(Op op, int result, String type, int weight) {}

  TypeGuesses(Map<String, List<Op>> examples, Types types) {
    this.examples = examples;
    this.types = types;
  }

  /** A few examples, at even distances. */
  static List<Op> few(List<Op> ops) {
    int count = Math.min(ops.size(), MOST_EXAMPLES);
    return IntStream.range(0, count).mapToObj(i -> ops.get(i * ops.size() / count)).toList();
  }

  List<Guess> all() {
    for (int round = 0; round < ROUNDS; round++) {
      examples.values().forEach(this::learnOperands);
      examples.forEach(this::learnResults);
    }
    List<Guess> guesses = new ArrayList<>();
    resultRules.forEach(
        (name, rule) ->
            guesses.add(
                Guess.of(
                    name,
                    "result=" + rule,
                    toldByTool.contains(name)
                        ? "From the opt tool: it prints such result types."
                        : "From the input: its results are written or used so.")));
    return guesses;
  }

  private void learnOperands(List<Op> ops) {
    Map<String, List<Evidence>> byPlace = new HashMap<>();
    for (Op op : few(ops)) {
      for (Use use : op.uses().subList(0, op.isGeneric() ? 0 : Math.min(op.uses().size(), 8))) {
        ValueType type = settled(use.value());
        if (type != null) {
          byPlace
              .computeIfAbsent(placeOf(use), place -> new ArrayList<>())
              .add(new Evidence(op, 0, type.key(), 1));
        }
      }
    }
    byPlace.forEach((place, seen) -> fit(seen).ifPresent(rule -> operandRules.put(place, rule)));
  }

  private static String placeOf(Use use) {
    return use.op().name() + " " + use.index() + " " + use.op().tokens().kind(use.token() - 1);
  }

  /** The value's type, if it is declared, follows from a rule, or can hardly be misread. */
  @Nullable ValueType settled(Value value) {
    Op producer = value.producer();
    if (producer == null || !Learner.isShort(producer)) {
      return producer == null ? types.of(value) : null;
    }
    ValueType own = types.ofResult(producer, value);
    String rule = resultRules.get(producer.name());
    if (rule != null && (own == null || !own.certain())) {
      return types.byRule(rule, producer, value.index());
    }
    return own != null && (own.certain() || isClear(producer)) ? own : null;
  }

  /** Whether an op's text has no type that could be taken for its result's by mistake. */
  private static boolean isClear(Op op) {
    Header header = new Header(op);
    return op.uses().isEmpty() || header.outputTypes() != null || header.target() != null;
  }

  private void learnResults(String name, List<Op> ops) {
    List<Evidence> seen = new ArrayList<>();
    for (Op op : few(ops.stream().filter(each -> !each.isGeneric()).toList())) {
      for (Value result : op.results().subList(0, Math.min(op.results().size(), MOST_USES))) {
        ValueType own = types.ofResult(op, result);
        if (own != null && own.certain()) {
          seen.add(new Evidence(op, result.index(), own.key(), 100));
          toldByTool.add(name);
        } else if (own != null && isClear(op)) {
          seen.add(new Evidence(op, result.index(), own.key(), 7));
        }
        result.uses().stream()
            .limit(MOST_USES)
            .filter(use -> Learner.isShort(use.op()))
            .map(use -> evidenceAt(use, op))
            .filter(Objects::nonNull)
            .forEach(seen::add);
      }
    }
    if (!seen.isEmpty()) {
      // Faint evidence that fits no rule is no reason to give up the usual guess.
      boolean firm = seen.stream().allMatch(evidence -> evidence.weight() > 1);
      fit(seen)
          .or(() -> Optional.of("unknown").filter(any -> firm && weight(Types.USUAL, seen) == 0))
          .ifPresent(rule -> resultRules.put(name, rule));
    }
  }

  private @Nullable Evidence evidenceAt(Use use, Op producer) {
    int result = use.value().index();
    ValueType stated = types.statedAt(use);
    if (stated != null) {
      return new Evidence(producer, result, stated.key(), stated.certain() ? 20 : 4);
    }
    String learnt = operandRules.get(placeOf(use));
    ValueType type = types.byRule(learnt != null ? learnt : customaryRule(use), use.op(), 0);
    return type == null ? null : new Evidence(producer, result, type.key(), learnt != null ? 3 : 1);
  }

  /** The type that most dialects give an operand which is written in this way. */
  private String customaryRule(Use use) {
    Op op = use.op();
    if (use.index() == 0 && TAKES_A_CONDITION.matcher(op.name()).matches()) {
      return op.name().endsWith("select") && !hasScalarType(op) ? "unknown" : "'i1'";
    }
    if (new Header(op).bracketAround(use.token()) >= 0) {
      return op.tokens().is(use.token() - 1, Kind.EQUALS) ? "unknown" : "'index'";
    }
    if (RoleGuesses.counts(op)) {
      return "last|'index'";
    }
    return hasScalarType(op) && op.regions().isEmpty() ? "first" : "unknown";
  }

  private boolean hasScalarType(Op op) {
    ValueType first = types.byRule("first", op, 0);
    return first != null && SCALAR.matcher(first.key()).matches();
  }

  /** The rule that fits the evidence best, if it fits well enough. */
  private Optional<String> fit(List<Evidence> seen) {
    List<String> rules = new ArrayList<>(RULES);
    for (String type : seen.stream().map(Evidence::type).distinct().limit(2).toList()) {
      if (type.matches("![\\w.]+<.*")) {
        rules.add(type.substring(0, type.indexOf('<')) + "<bare>");
      } else if (type.matches("index|i1|![\\w.]+")) {
        // Other types, such as i32, are mostly the same in all examples only by chance.
        rules.add("'" + type + "'");
      }
    }
    int total = seen.stream().mapToInt(Evidence::weight).sum();
    String best = null;
    double most = total * AGREEMENT;
    for (int i = 0; i < rules.size() && most < total; i++) {
      int weight = weight(rules.get(i), seen);
      if (weight > most) {
        best = rules.get(i);
        most = weight;
      }
    }
    return Optional.ofNullable(best);
  }

  private int weight(String rule, List<Evidence> seen) {
    int sum = 0;
    for (Evidence evidence : seen) {
      ValueType type = types.byRule(rule, evidence.op(), evidence.result());
      sum += type != null && type.key().equals(evidence.type()) ? evidence.weight() : 0;
    }
    return sum;
  }
}
