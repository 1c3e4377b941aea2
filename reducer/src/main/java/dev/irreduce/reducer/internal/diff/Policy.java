package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.io.Yaml;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What ops mean, and which differences matter. docs/diff.md describes the files. */
public final class Policy {
  private static final List<String> BUNDLED = List.of("upstream", "triton", "cuda_tile");

  final List<Rewrite> spellings = new ArrayList<>();
  final List<Rewrite> equivalents = new ArrayList<>();
  final List<Selector> checkedApart = new ArrayList<>();
  final List<Selector> noise = new ArrayList<>();
  final List<Meaning> meanings = new ArrayList<>();
  final Map<String, Check> checks = new LinkedHashMap<>();
  final List<Ruling> rulings = new ArrayList<>();

  /** Ops by their name, and by their {@link Labels text}. */
  record Selector(Pattern ops, Optional<Pattern> text, Optional<Pattern> operand) {
    private static final Pattern ANY = Pattern.compile(".*");

    static Selector of(Yaml entry) {
      return new Selector(
          entry.find("ops").map(Yaml::pattern).orElse(ANY),
          entry.find("text").map(Yaml::pattern),
          entry.find("operand").map(Yaml::pattern));
    }

    boolean names(String op) {
      return ops.matcher(op).matches();
    }

    /** Whether an op that this {@link #names} has the rest. */
    boolean fits(Op op, String label) {
      Op source = op.uses().isEmpty() ? null : op.uses().get(0).value().owner();
      return text.filter(pattern -> !pattern.matcher(label).find()).isEmpty()
          && operand
              .filter(pattern -> source == null || !pattern.matcher(source.name()).matches())
              .isEmpty();
    }
  }

  record Rewrite(Pattern text, String as) {
    static Rewrite of(Yaml entry) {
      return new Rewrite(entry.withKeys("text", "as").get("text").pattern(), entry.textOf("as"));
    }

    String apply(String label) {
      return text.matcher(label).replaceAll(Matcher.quoteReplacement(as));
    }
  }

  /** What an op computes, as far as {@link Meanings} can use that. */
  enum Role {
    ADD,
    SUB,
    MUL,
    DIV,
    NEG,
    QUOTIENT,
    CEILING_QUOTIENT,
    REMAINDER,
    MIN,
    MAX,
    COMMUTATIVE,
    LESS,
    GREATER,
    SAME,
    RESHAPE,
    VIEW,
    ACCESS,
    VIEW_SHAPE
  }

  /** For a view, {@code steps} finds how far one index moves in each dimension. */
  record Meaning(Selector selector, Role role, Optional<Pattern> steps) {}

  /**
   * One row of the checklist: something that is counted in both programs.
   *
   * @param distinct whether only the different values count, and not how often each occurs
   * @param tolerance how many may be missing or extra for it to be only a warning
   * @param unless ops without which the generated program gets only a warning for what it lacks
   */
  record Check(
      String item,
      Selector selector,
      boolean eachOp,
      boolean byOperand,
      boolean distinct,
      Map<Status, Severity> severities,
      int tolerance,
      Optional<Pattern> unless,
      boolean onlySpeed,
      String action) {}

  /** What a user knows that the IR cannot show. It is about the findings that it matches. */
  record Ruling(Finding.Cause cause, Optional<Pattern> match, String reason) {}

  private Policy() {}

  /** No knowledge of any dialect. */
  public static Policy none() {
    return new Policy();
  }

  /** The bundled policy, with the user's files after it. */
  public static Policy of(List<Source> files) {
    Policy policy = new Policy();
    BUNDLED.forEach(name -> policy.add(Yaml.resource(Policy.class, name + ".yaml")));
    files.forEach(file -> policy.add(Yaml.parse(file)));
    return policy;
  }

  private void add(Yaml file) {
    file.withKeys(
        "spellings",
        "equivalents",
        "checked_apart",
        "noise",
        "meanings",
        "checks",
        "accepted",
        "compiler_gaps",
        "host_faults");
    file.itemsOf("spellings").forEach(entry -> spellings.add(Rewrite.of(entry)));
    file.itemsOf("equivalents").forEach(entry -> equivalents.add(Rewrite.of(entry)));
    for (Yaml entry : file.itemsOf("checked_apart")) {
      entry.withKeys("ops", "text").get("text");
      checkedApart.add(Selector.of(entry));
    }
    file.itemsOf("noise")
        .forEach(entry -> noise.add(Selector.of(entry.withKeys("ops", "text", "operand"))));
    meanings.addAll(
        0,
        file.itemsOf("meanings").stream()
            .map(entry -> entry.withKeys("ops", "text", "is", "steps"))
            .map(
                entry ->
                    new Meaning(
                        Selector.of(entry),
                        entry.get("is").choice(EnumSet.allOf(Role.class)),
                        entry.find("steps").map(Yaml::pattern)))
            .toList());
    file.itemsOf("checks").stream()
        .map(Policy::check)
        .forEach(check -> checks.put(check.item(), check));
    for (Finding.Cause kind : Finding.Cause.values()) {
      for (Yaml entry :
          file.itemsOf(
              kind.name().toLowerCase(Locale.ROOT) + (kind == Finding.Cause.ACCEPTED ? "" : "s"))) {
        entry.withKeys("match", "reason");
        Optional<Yaml> match =
            kind == Finding.Cause.HOST_FAULT
                ? entry.find("match")
                : Optional.of(entry.get("match"));
        rulings.add(new Ruling(kind, match.map(Yaml::pattern), entry.get("reason").text().strip()));
      }
    }
  }

  private static Check check(Yaml entry) {
    entry.withKeys(
        "item",
        "ops",
        "text",
        "each_op",
        "by_operand",
        "distinct",
        "severity",
        "missing",
        "extra",
        "tolerance",
        "only_with",
        "only_speed",
        "action");
    Set<Severity> all = EnumSet.allOf(Severity.class);
    Severity usual = entry.get("severity").choice(all);
    return new Check(
        entry.get("item").text(),
        Selector.of(entry),
        entry.isSet("each_op"),
        entry.isSet("by_operand"),
        entry.isSet("distinct"),
        Map.of(
            Status.DIFFERS, usual,
            Status.MISSING, entry.find("missing").map(each -> each.choice(all)).orElse(usual),
            Status.EXTRA, entry.find("extra").map(each -> each.choice(all)).orElse(usual)),
        entry.find("tolerance").map(Yaml::number).orElse(0),
        entry.find("only_with").map(Yaml::pattern),
        entry.isSet("only_speed"),
        entry.textOf("action"));
  }
}
