package dev.irreduce.reducer.internal.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.HashMap;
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
    Inspection.requireFact(form.group(1), patterns);
    return new Condition(
        form.group(1),
        requireNonNullElse(form.group(2), ">"),
        Long.parseLong(requireNonNullElse(form.group(3), "0")));
  }

  /** Says which condition a test's output does not meet; empty if it meets them all. */
  public static Optional<String> objection(
      List<Condition> conditions,
      String output,
      FactTable dialects,
      Patterns patterns,
      Assembler assembler)
      throws InterruptedException {
    Map<String, KernelStage> stages = new HashMap<>();
    try {
      for (String text : NEXT_STAGE.split(output, -1)) {
        Source source = Source.of("the output", text);
        String language = KernelStage.languageOf(source);
        if (!language.equals(KernelStage.MLIR)) {
          stages.put(language, new Ptx(source, language, patterns));
        } else if (!text.isBlank()) {
          stages.put(language, new IrView(Program.parse(source, dialects), patterns));
        }
      }
    } catch (ParseException e) {
      return Optional.of("the output is not IR: " + e.problem().message());
    }
    Inspection inspection = new Inspection("", stages, List.of(), patterns);
    if (conditions.stream().anyMatch(condition -> Assembler.FACTS.contains(condition.fact))) {
      inspection.measure(assembler);
    }
    for (Condition condition : conditions) {
      OptionalLong value = inspection.fact(condition.fact);
      if (value.isEmpty()) {
        return Optional.of(condition.fact + " is unknown, as " + inspection.unknownBecause);
      }
      if (!condition.admits(value.orElseThrow())) {
        return Optional.of(condition.fact + " is " + value.orElseThrow());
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
