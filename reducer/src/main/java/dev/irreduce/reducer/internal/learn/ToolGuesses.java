package dev.irreduce.reducer.internal.learn;

import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Asks an opt tool, in one call, which attributes ops cannot do without. Each question is a module
 * that holds one op, either as it is or with one attribute left out.
 */
final class ToolGuesses {
  private ToolGuesses() {}

  /** A module for an op without this attribute; the key is empty for the op as it is. */
  private record Question(String op, String key) {}

  /** Puts the tool's answers in place of the guesses that it could check. */
  static void correct(
      List<Guess> guesses, Map<String, List<Op>> examples, Types types, OptTool tool)
      throws InterruptedException {
    Map<Question, String> questions = new LinkedHashMap<>();
    examples.forEach((name, ops) -> ask(ops.get(0), types, questions));
    List<Question> asked = List.copyOf(questions.keySet());
    Set<Question> valid =
        tool.accepted(List.copyOf(questions.values())).stream()
            .map(asked::get)
            .collect(Collectors.toSet());
    for (String name : examples.keySet()) {
      if (valid.contains(new Question(name, ""))) {
        Set<String> common = RoleGuesses.commonAttributes(examples.getOrDefault(name, List.of()));
        common.removeIf(key -> valid.contains(new Question(name, key)));
        guesses.removeIf(
            guess -> guess.op().equals(name) && guess.statement().contains(": requires="));
        if (!common.isEmpty()) {
          guesses.add(
              Guess.of(
                  name,
                  "requires=" + String.join(",", common),
                  "From the opt tool: it rejects the op without any one of these."));
        }
      }
    }
  }

  private static void ask(Op op, Types types, Map<Question, String> questions) {
    List<DictionaryEntry> entries = new Header(op).entries();
    String operands = operandsOf(op, types);
    if (entries.isEmpty() || operands == null || !op.regions().isEmpty()) {
      return;
    }
    Range whole = new Range(op.range().from(), op.body().to());
    questions.put(new Question(op.name(), ""), operands + types.expanded(op.tokens().text(whole)));
    for (DictionaryEntry entry : entries) {
      Range gone = entry.slot().range();
      int from = gone.from() - (op.tokens().is(gone.from() - 1, ",") ? 1 : 0);
      int to = gone.to() + (from == gone.from() && op.tokens().is(gone.to(), ",") ? 1 : 0);
      String text =
          op.tokens().text(new Range(whole.from(), from))
              + op.tokens().text(new Range(to, whole.to()));
      questions.put(new Question(op.name(), entry.key()), operands + types.expanded(text));
    }
  }

  /** Ops that make the op's operands from nothing, or null if a type is unknown. */
  private static @Nullable String operandsOf(Op op, Types types) {
    List<String> lines = new ArrayList<>();
    for (Value value : op.uses().stream().map(Use::value).distinct().toList()) {
      ValueType type = types.of(value);
      if (type == null || !value.name().equals(value.groupName())) {
        return null;
      }
      lines.add(
          value.name()
              + " = builtin.unrealized_conversion_cast to "
              + types.expanded(type.text())
              + "\n");
    }
    return String.join("", lines);
  }
}
