package dev.irreduce.parser.internal.facts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FactsTest {
  private static ValueType typeOfLast(FactTable facts, String text) {
    Program program = Program.parse(Source.of("a.mlir", text), facts);
    return new Types(program).of(program.ops().get(program.ops().size() - 1).results().get(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          arith.cmpi eq, %a, %a : tensor<4xi32, #x.y>          | tensor<4xi1,#x.y>
          memref.load %a[] : memref<?x4xvector<2xf32>, 3>      | vector<2xf32>
          arith.constant true                                  | i1
          tt.load %a : tensor<8x!tt.ptr<f16>, #x.y>            | tensor<8xf16,#x.y>
          tt.addptr %a, %a : !tt.ptr<f16>, i32                 | !tt.ptr<f16>
          llvm.getelementptr %a[0] : (!llvm.ptr) -> !llvm.ptr, i32 | !llvm.ptr
          fir.alloca !fir.array<?xf32>, %a {a = "b"}           | !fir.ref<!fir.array<?xf32>>
          fir.load %a : !fir.ref<!fir.array<4xi32>>            | !fir.array<4xi32>
          fir.zero_bits !fir.ptr<i8>                           | !fir.ptr<i8>
          arith.extsi %a : i8 to i32                           | i32
          """)
  void bundledRulesGiveCertainTypes(String op, String type) {
    assertThat(typeOfLast(FactTable.bundled(), "%a = x.make\n%r = " + op))
        .returns(type, ValueType::key)
        .returns(true, ValueType::certain);
  }

  @Test
  void aUsersFactsTurnAGuessIntoACertainty() {
    String text = "%r = my.peek : !my.ref<i8>";
    assertThat(typeOfLast(FactTable.bundled(), text))
        .returns("!my.ref<i8>", ValueType::key)
        .returns(false, ValueType::certain);
    FactTable mine =
        FactTable.bundled()
            .plus(
                Source.of(
                    "my.facts",
                    "dialect my\r\n# Reads.\r\nop peek\r\n  : reads result=element(first)\r\n"));
    assertThat(typeOfLast(mine, text))
        .returns("i8", ValueType::key)
        .returns(true, ValueType::certain);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          op a : purr             | 2:8: unknown trait 'purr'; expected one of pure,
          op a : result=fifth     | 2:8: unknown type place 'fifth'
          op a pure               | 2:1: expected op names, then ' : ', then their facts
          op a : mask=x           | 2:8: expected an operand position
          stand-in zero ( => x.y  | 2:15: bad pattern: Unclosed group
          guess op * : pure       | 2:10: a guess must name its ops
          guess flag x            | 2:7: expected 'guess op' or 'guess stand-in'
          guess stand-in one . => x.y | 2:20: a guess cannot promise a value
          vary name =>            | 2:1: expected 'vary ASPECT [PATTERN] => TEXT'
          vary shape => x         | 2:6: unknown aspect 'shape'
          ops a                   | 2:1: unknown statement 'ops'
          """)
  void malformedFactsNameTheirPlace(String line, String message) {
    assertThatThrownBy(() -> FactTable.none().plus(Source.of("my.facts", "dialect my\n" + line)))
        .hasMessageStartingWith("my.facts:" + message);
  }
}
