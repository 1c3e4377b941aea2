package dev.irreduce.reducer.internal.cli;

import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.OutputTest;
import dev.irreduce.oracles.Shell;
import dev.irreduce.parser.Facts;
import dev.irreduce.reducer.internal.inspect.Assembler;
import dev.irreduce.reducer.internal.inspect.Condition;
import dev.irreduce.reducer.internal.inspect.Patterns;
import java.util.List;
import java.util.Optional;

/** The oracle of {@code --while}: facts of what the test prints must meet some conditions. */
record FactTest(List<Condition> conditions, Facts dialects, Patterns patterns, Assembler assembler)
    implements OutputTest {
  static FactTest of(Request request, Shell shell) {
    Patterns patterns = request.inspecting.patterns();
    try {
      return new FactTest(
          request.oracle.conditions.stream().map(text -> Condition.parse(text, patterns)).toList(),
          request.facts.load(),
          patterns,
          request.inspecting.assembler(shell));
    } catch (IllegalArgumentException e) {
      throw Failure.badInput("--while: " + e.getMessage());
    }
  }

  @Override
  public Optional<String> objection(String stdout) throws InterruptedException {
    return Condition.objection(conditions, stdout, dialects, patterns, assembler);
  }

  @Override
  public String words() {
    return conditions.stream().map(Condition::toString).collect(joining(" and "));
  }
}
