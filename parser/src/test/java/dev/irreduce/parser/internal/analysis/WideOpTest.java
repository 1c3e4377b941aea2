package dev.irreduce.parser.internal.analysis;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The lists of an op with thousands of operands are read once, and not once for each operand. */
class WideOpTest {
  private static final int WIDTH = 2_000;

  private static String listed(int count, String pattern) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(i -> pattern.replace("N", Integer.toString(i)))
        .collect(joining(", "));
  }

  private static String loop(int count) {
    return """
    func.func @f(%%n: index, %s) {
      %s = scf.for %%i = %%n to %%n step %%n iter_args(%s) -> (%s) {
        scf.yield %s : %4$s
      }
      return
    }
    """
        .formatted(
            listed(count, "%aN: iN"),
            listed(count, "%rN"),
            listed(count, "%xN = %aN"),
            listed(count, "iN"),
            listed(count, "%xN"));
  }

  @Test
  void operandsShareTheListOfTheirTypes() {
    Op exit = Program.parse("a", loop(WIDTH)).ops().get(2);
    Header.Operand first = new Header(exit).operand(exit.uses().get(0));
    for (Use use : exit.uses()) {
      Header.Operand operand = new Header(exit).operand(use);
      assertThat(exit.tokens().text(operand.type())).isEqualTo("i" + (use.index() + 1));
      assertThat(operand.slot().list().items()).isSameAs(first.slot().list().items());
      assertThat(operand.typeSlot().list().items()).isSameAs(first.typeSlot().list().items());
    }
  }

  @Test
  void manyCarriedValuesGoAtOnce() {
    Program program = Program.parse("a", loop(WIDTH));
    List<Change> changes = new ArrayList<>();
    for (Carried carried : Carried.of(program.ops().get(1)).subList(2, WIDTH)) {
      carried.inputs().forEach(use -> changes.add(new Change.DropUse(use)));
      carried.outputs().forEach(value -> changes.add(new Change.DropValue(value)));
    }
    FunctionSignature.of(program.ops().get(0))
        .slotsOfArguments(IntStream.rangeClosed(3, WIDTH).toArray())
        .forEach(slot -> changes.add(new Change.DropItem(slot)));
    assertThat(Rewriter.apply(program, changes).orElseThrow().source().text()).isEqualTo(loop(2));
  }

  @Test
  void aWalkMeetsTheBoundsOfALoopOnce() {
    List<Value> results = Program.parse("a", loop(WIDTH)).ops().get(1).results();
    Flow walk = new Flow();
    assertThat(names(walk.newlyFeeding(results.get(6)))).isEqualTo("%n %n %n %a7 %x7");
    assertThat(names(walk.newlyFeeding(results.get(8)))).isEqualTo("%a9 %x9");
    assertThat(names(Flow.feeding(results.get(8)))).isEqualTo("%n %n %n %a9 %x9");
  }

  private static String names(List<Use> uses) {
    return uses.stream().map(use -> use.value().name()).collect(joining(" "));
  }
}
