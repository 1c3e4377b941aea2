package dev.irreduce.reducer.internal.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Something that must stay true of a fact, such as {@code spills > 0}. */
public record Condition(String fact, String relation, long bound) {
  private static final Pattern FORM =
      Pattern.compile("\\s*([\\w.:$-]+)\\s*(?:(<=|>=|==?|!=|<|>)\\s*(\\d{1,18}))?\\s*");

  /** Comes before each stage in the output of a test that prints several. */
  private static final Pattern NEXT_STAGE = Pattern.compile("(?m)^// reduce: next stage\\R");

  /**
   * Reads {@code FACT}, which means more than none, or {@code FACT RELATION NUMBER}.
   *
   * @throws IllegalArgumentException with the cause
   */
  public static Condition parse(String text, Patterns patterns) {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      throw new IllegalArgumentException("'" + text + "' is not a condition such as 'spills > 0'");
    }
    if (!Inspection.isFact(form.group(1), patterns)) {
      throw new IllegalArgumentException(
          "there is no fact '"
              + form.group(1)
              + "'; there are op:NAME, op_in_loop:NAME, "
              + String.join(", ", patterns.facts()));
    }
    return new Condition(
        form.group(1),
        requireNonNullElse(form.group(2), ">"),
        Long.parseLong(requireNonNullElse(form.group(3), "0")));
  }

  /** What keeps a test's output from meeting all of some conditions; empty if it meets them. */
  public static Optional<String> objection(
      List<Condition> conditions,
      String output,
      FactTable dialects,
      Patterns patterns,
      Assembler assembler)
      throws InterruptedException {
    Map<KernelStage, Source> stages = new EnumMap<>(KernelStage.class);
    NEXT_STAGE
        .splitAsStream(output)
        .filter(text -> !text.isBlank())
        .map(text -> Source.of("the output", text))
        .forEach(source -> stages.put(KernelStage.of(source), source));
    Inspection inspection;
    try {
      inspection = new Inspection("", stages, dialects, patterns);
    } catch (ParseException e) {
      return Optional.of("the output is not IR: " + e.problem().message());
    }
    if (conditions.stream().anyMatch(condition -> Assembler.FACTS.contains(condition.fact))) {
      inspection.measure(assembler);
    }
    for (Condition condition : conditions) {
      OptionalLong value = inspection.fact(condition.fact);
      if (value.isEmpty() || !condition.admits(value.orElseThrow())) {
        return Optional.of(
            condition.fact
                + " is "
                + (value.isPresent()
                    ? value.orElseThrow()
                    : "unknown, as " + inspection.unknownBecause()));
      }
    }
    return Optional.empty();
  }

  private boolean admits(long value) {
    return relation.equals("!=")
        ? value != bound
        : relation.contains(value < bound ? "<" : value > bound ? ">" : "=");
  }

  @Override
  public String toString() {
    return fact + " " + relation + " " + bound;
  }
}
