package dev.irreduce.parser.internal.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Value;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RewriterTest {
  private final Program program =
      Program.parse(
          "a.mlir",
          """
          func.func @f(%a: i32) -> i32 {
            %p:3 = "x.three"(%a, %a) : (i32, i32) -> (i32, f32, i32)
            %s = arith.addi %p#0, %p#2 : i32
            return %s : i32
          }
          """);
  private final Op three = program.ops().get(1);
  private final Op sum = program.ops().get(2);

  private Optional<String> apply(Change... changes) {
    return Rewriter.apply(program, List.of(changes)).map(edited -> edited.source().text());
  }

  @Test
  void refusesToLeaveAUseUndefined() {
    assertThat(apply(new Change.EraseOp(sum))).isEmpty();
    assertThat(apply(new Change.DropValue(three.results().get(0)))).isEmpty();
  }

  @Test
  void renumbersAResultGroup() {
    assertThat(
            apply(
                    new Change.DropValue(three.results().get(1)),
                    new Change.DropUse(three.uses().get(0)))
                .orElseThrow())
        .contains("%p:2 = \"x.three\"(%a) : (i32) -> (i32, i32)", "arith.addi %p#0, %p#1");
  }

  @Test
  void definesOnlyTheStandInsThatAreStillUsed() {
    FunctionSignature function = FunctionSignature.of(program.ops().get(0));
    assertThat(
            apply(
                new Change.EraseOp(three),
                new Change.EraseOp(sum),
                new Change.Substitute(three.results().get(0), StandIn.argument(function, "i32")),
                new Change.Substitute(sum.results().get(0), StandIn.op("arith.constant 0 : i32"))))
        .contains(
            """
            func.func @f(%a: i32) -> i32 {
              %s = arith.constant 0 : i32
              return %s : i32
            }
            """);
  }

  @Test
  void refusesValuesThatReplaceEachOther() {
    Value first = three.results().get(0);
    Value last = three.results().get(2);
    assertThat(apply(new Change.ReplaceUses(first, last), new Change.ReplaceUses(last, first)))
        .isEmpty();
  }
}
