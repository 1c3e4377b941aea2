package dev.irreduce.reducer.internal.diff;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Diff.Finding.Cause;
import dev.irreduce.reducer.Diff.Finding.Severity;
import dev.irreduce.reducer.internal.io.Yaml;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What ops mean, and which differences matter. docs/diff.md describes the files. */
public final class Policy {
  private static final List<String> BUNDLED = List.of("upstream", "triton", "cuda_tile");
  private static final Pattern LEFTOVERS = Pattern.compile("(?<=[{,]),|,(?=})|\\s");
  private static final Pattern EMPTY_DICTIONARY = Pattern.compile("(attributes)?\\{,?}");

  final List<Rewrite> spellings = new ArrayList<>();
  final List<Rewrite> equivalents = new ArrayList<>();
  final List<Selector> checkedApart = new ArrayList<>();
  final List<Selector> noise = new ArrayList<>();
  private final List<Meaning> meanings = new ArrayList<>();
  private final Map<String, List<Meaning>> meaningsByOp = new HashMap<>();
  final List<ViewSizes> viewSizes = new ArrayList<>();
  final Map<String, Check> checks = new LinkedHashMap<>();
  final List<Ruling> rulings = new ArrayList<>();
  private final List<CustomSpelling> customSpellings = new ArrayList<>();
  private final List<Selector> fillers = new ArrayList<>();

  /** Selects ops by name, by {@link Labels label}, and by the op that gives their first operand. */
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

    /** Whether an op's label and first operand fit. Its name is checked by {@link #names}. */
    boolean fits(Op op, String label) {
      Op source = op.uses().isEmpty() ? null : op.uses().get(0).value().owner();
      return text.filter(pattern -> !pattern.matcher(label).find()).isEmpty()
          && operand
              .filter(pattern -> source == null || !pattern.matcher(source.name()).matches())
              .isEmpty();
    }
  }

  /** Replaces text in a label. */
  record Rewrite(Pattern text, String as) {
    static Rewrite of(Yaml entry) {
      return new Rewrite(entry.withKeys("text", "as").get("text").pattern(), entry.textOf("as"));
    }
  }

  /**
   * How custom syntax writes an attribute of a generic op.
   *
   * @param words if there are any, the first group of the text is a number, which picks the word
   *     that follows {@code as}. An empty word stands for a default, which is not written
   */
  private record CustomSpelling(Pattern ops, Pattern text, String as, List<String> words) {
    static CustomSpelling of(Yaml entry) {
      Pattern text = entry.withKeys("ops", "text", "as", "words").get("text").pattern();
      List<String> words = entry.itemsOf("words").stream().map(Yaml::text).toList();
      return new CustomSpelling(Selector.of(entry).ops(), text, entry.textOf("as"), words);
    }

    String apply(String attribute) {
      return text.matcher(attribute)
          .replaceAll(match -> Matcher.quoteReplacement(replacement(match)));
    }

    private String replacement(MatchResult match) {
      String text = as;
      for (int group = match.groupCount(); group > 0; group--) {
        text = text.replace("$" + group, requireNonNullElse(match.group(group), ""));
      }
      if (words.isEmpty()) {
        return text;
      }
      String number = String.valueOf(match.group(Math.min(1, match.groupCount())));
      int index = number.matches("\\d{1,9}") ? Integer.parseInt(number) : words.size();
      return index >= words.size()
          ? match.group()
          : words.get(index).isEmpty() ? "" : text + words.get(index);
    }
  }

  /** What an op computes, as far as {@link SemanticHashes} can use that. */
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

  /** Gives ops a role. For a view, {@code steps} finds how many elements one index moves. */
  record Meaning(Selector selector, Role role, Optional<Pattern> steps) {}

  /**
   * How to find the sizes of the tensor under a view. In the tensor's label, the first group of
   * {@code text} lists them. They do not apply to a view whose label has {@code unless}.
   */
  record ViewSizes(Pattern text, Optional<Pattern> unless) {}

  /** Something that is counted in both programs. docs/diff.md describes each field. */
  record Check(
      String item,
      Selector selector,
      boolean eachOp,
      boolean byOperand,
      boolean distinct,
      Severity severity,
      Severity missing,
      Severity extra,
      int tolerance,
      Optional<Pattern> onlyWith,
      boolean onlySpeed,
      String action) {}

  /** The user's explanation of the findings that it matches, which the IR cannot show. */
  record Ruling(Cause cause, Optional<Pattern> match, String reason) {}

  /** A policy that knows no dialect. */
  Policy() {}

  /** The bundled policy, with the user's files after it. */
  public static Policy of(List<Source> files) {
    Policy policy = new Policy();
    BUNDLED.forEach(name -> policy.add(Yaml.resource(Policy.class, name + ".yaml")));
    files.forEach(file -> policy.add(Yaml.parse(file)));
    return policy;
  }

  /** Applies each rule in turn. */
  static String rewrite(List<Rewrite> rules, String label) {
    String text = label;
    for (Rewrite rule : rules) {
      text = rule.text.matcher(text).replaceAll(Matcher.quoteReplacement(rule.as));
    }
    return text;
  }

  /** A label without the text that some selectors find in it. */
  static String without(List<Selector> selectors, Op op, String label) {
    String text = label;
    for (Selector selector : selectors) {
      if (selector.names(op.name())
          && selector.text().isPresent()
          && selector.operand().isEmpty()) {
        text = selector.text().orElseThrow().matcher(text).replaceAll("");
      }
    }
    return EMPTY_DICTIONARY.matcher(LEFTOVERS.matcher(text).replaceAll("")).replaceAll("");
  }

  /** A generic op's {@code key=value} as its custom syntax has it; empty if that leaves it out. */
  String inCustomSyntax(String op, String attribute) {
    String text = attribute;
    for (CustomSpelling rule : customSpellings) {
      text = rule.ops().matcher(op).matches() ? rule.apply(text) : text;
    }
    return text;
  }

  /** Whether an op's custom syntax has this keyword whatever its attributes are. */
  boolean isFiller(String op, String word) {
    return fillers.stream()
        .anyMatch(rule -> rule.names(op) && rule.text().orElseThrow().matcher(word).matches());
  }

  /** The meanings that name an op. The first that also fits its label counts. */
  List<Meaning> meaningsOf(String op) {
    return meaningsByOp.computeIfAbsent(
        op, name -> meanings.stream().filter(each -> each.selector().names(name)).toList());
  }

  /** For each match in a label, the pattern's first group, or the whole match if it has none. */
  static Stream<String> captures(Pattern pattern, String label) {
    return pattern
        .matcher(label)
        .results()
        .map(match -> requireNonNullElse(match.group(Math.min(1, match.groupCount())), ""));
  }

  private void add(Yaml file) {
    file.withKeys(
        "spellings",
        "equivalents",
        "checked_apart",
        "noise",
        "custom_spellings",
        "fillers",
        "meanings",
        "view_sizes",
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
    file.itemsOf("custom_spellings")
        .forEach(entry -> customSpellings.add(CustomSpelling.of(entry)));
    for (Yaml entry : file.itemsOf("fillers")) {
      entry.withKeys("ops", "text").get("text");
      fillers.add(Selector.of(entry));
    }
    // The first meaning that fits an op counts, so those of a later file go in front.
    meanings.addAll(0, file.itemsOf("meanings").stream().map(Policy::meaning).toList());
    for (Yaml entry : file.itemsOf("view_sizes")) {
      Pattern text = entry.withKeys("text", "unless").get("text").pattern();
      viewSizes.add(new ViewSizes(text, entry.find("unless").map(Yaml::pattern)));
    }
    file.itemsOf("checks").stream()
        .map(Policy::check)
        .forEach(check -> checks.put(check.item(), check));
    file.itemsOf("accepted").forEach(entry -> addRuling(Cause.ACCEPTED, entry));
    file.itemsOf("compiler_gaps").forEach(entry -> addRuling(Cause.COMPILER_GAP, entry));
    file.itemsOf("host_faults").forEach(entry -> addRuling(Cause.HOST_FAULT, entry));
  }

  private void addRuling(Cause cause, Yaml entry) {
    entry.withKeys("match", "reason");
    Optional<Yaml> match =
        cause == Cause.HOST_FAULT ? entry.find("match") : Optional.of(entry.get("match"));
    rulings.add(new Ruling(cause, match.map(Yaml::pattern), entry.get("reason").text().strip()));
  }

  private static Meaning meaning(Yaml entry) {
    Selector selector = Selector.of(entry.withKeys("ops", "text", "is", "steps"));
    Role role = entry.get("is").choice(EnumSet.allOf(Role.class));
    return new Meaning(selector, role, entry.find("steps").map(Yaml::pattern));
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
        usual,
        entry.find("missing").map(each -> each.choice(all)).orElse(usual),
        entry.find("extra").map(each -> each.choice(all)).orElse(usual),
        entry.find("tolerance").map(Yaml::number).orElse(0),
        entry.find("only_with").map(Yaml::pattern),
        entry.isSet("only_speed"),
        entry.textOf("action"));
  }
}
