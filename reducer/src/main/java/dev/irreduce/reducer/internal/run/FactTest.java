package dev.irreduce.reducer.internal.run;

import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.internal.oracle.OutputTest;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.inspect.Assembler;
import dev.irreduce.reducer.internal.inspect.Condition;
import dev.irreduce.reducer.internal.inspect.Patterns;
import dev.irreduce.reducer.internal.spec.TestSpec;
import dev.irreduce.reducer.internal.triton.TritonKernels;
import java.util.List;
import java.util.Optional;

/** The rule of {@code --while}: the facts of what the test prints must meet every condition. */
record FactTest(
    List<Condition> conditions, FactTable dialects, Patterns patterns, Assembler assembler)
    implements OutputTest {
  static FactTest of(TestSpec.Conditions given, FactTable facts, ToolRunner shell) {
    Patterns patterns = Patterns.load(given.patternFiles());
    try {
      return new FactTest(
          given.all().stream().map(text -> Condition.parse(text, patterns)).toList(),
          facts,
          patterns,
          TritonKernels.assembler(shell, given.ptxas()));
    } catch (IllegalArgumentException e) {
      throw new InputException("--while: " + e.getMessage());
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
