package dev.irreduce.reducer.internal.twin;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.document.Text;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A small change that may make the input pass. It names ops and types and no places, so that it can
 * be made on any later step.
 *
 * @param condition completes the sentence "Passes if"
 * @param replacements the new text for each span that it changes in a program
 */
public record TwinRule(String condition, Function<Program, Map<Span, String>> replacements) {
  /** A rule that changes each op of one name on its own. */
  static TwinRule onEach(String name, String condition, Function<Op, Map<Span, String>> change) {
    return new TwinRule(
        condition,
        program -> {
          Map<Span, String> all = new HashMap<>();
          program.ops().stream()
              .filter(op -> op.name().equals(name))
              .map(change)
              .forEach(all::putAll);
          return all;
        });
  }

  /** Text of the program, set as code in a condition. */
  static String code(String raw) {
    return "`" + Text.clip(Source.decode(raw).replaceAll("\\s+", " "), 60) + "`";
  }

  /** The changed text; empty if the rule finds nothing to change. */
  public Optional<Source> apply(Program program) {
    String raw = program.source().raw();
    Map<Span, String> changes = replacements.apply(program);
    StringBuilder text = new StringBuilder();
    int at = 0;
    for (Span span :
        changes.keySet().stream()
            .sorted(Comparator.comparingInt(Span::start).thenComparingInt(Span::end))
            .toList()) {
      if (span.start() >= at) {
        text.append(raw, at, span.start()).append(changes.get(span));
        at = span.end();
      }
    }
    String changed = text.append(raw, at, raw.length()).toString();
    return changed.equals(raw) ? Optional.empty() : Optional.of(program.source().withRaw(changed));
  }
}
