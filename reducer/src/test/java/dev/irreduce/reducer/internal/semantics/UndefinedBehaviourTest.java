package dev.irreduce.reducer.internal.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.Problem;
import dev.irreduce.reducer.Evaluation;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UndefinedBehaviourTest {
  private static final String START =
      """
      memref.global constant @fixed : memref<2xi8> = dense<1>
      func.func @local() -> memref<2xi8> {
        %m = memref.alloca() : memref<2xi8>
        return %m : memref<2xi8>
      }
      func.func @main() {
        %c0 = arith.constant 0 : index
        %c2 = arith.constant 2 : index
        %no = arith.constant false
        %zero = arith.constant 0 : i8
        %minus = arith.constant -1 : i8
        %two = arith.constant 2 : i8
        %max = arith.constant 127 : i8
        %min = arith.constant -128 : i8
        %inf = arith.constant 0x7F800000 : f32
        %heap = memref.alloc() : memref<2xi8>
        %empty = tensor.empty() : tensor<2xi8>
      """;
  private static final int FIRST = (int) START.lines().count() + 1;

  /** Runs ops that are separated by semicolons. */
  private static Evaluation run(String ops) throws InterruptedException {
    return MlirTools.interpret(START + ops.replace("; ", "\n") + "\nreturn\n}\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          memref.store %two, %heap[%c2] : memref<2xi8> | is out of bounds: index [2] of shape [2]
          %r = tensor.extract_slice %empty[%c2] [1] [1] : tensor<2xi8> to tensor<1xi8> | out of bounds
          %r = vector.load %heap[%c0] : memref<2xi8>, vector<3xi8> | out of bounds
          %r = vector.transfer_read %heap[%c0], %two {in_bounds = [true]} : memref<2xi8>, vector<3xi8> | out of bounds
          %r = memref.load %heap[%c0] : memref<2xi8> | reads uninitialised data
          %r = tensor.extract %empty[%c0] : tensor<2xi8> | reads uninitialised data
          %r = vector.load %heap[%c0] : memref<2xi8>, vector<2xi8>; vector.print %r : vector<2xi8> | uninitialised
          memref.dealloc %heap : memref<2xi8>; memref.store %two, %heap[%c0] : memref<2xi8> | has been freed
          memref.dealloc %heap : memref<2xi8>; memref.dealloc %heap : memref<2xi8> | has been freed
          %m = call @local() : () -> memref<2xi8>; memref.store %two, %m[%c0] : memref<2xi8> | has been freed
          %m = memref.get_global @fixed : memref<2xi8>; memref.store %two, %m[%c0] : memref<2xi8> | writes to a constant
          %m = memref.get_global @fixed : memref<2xi8>; memref.dealloc %m : memref<2xi8> | not on the heap
          %t = tensor.empty(%c2) : tensor<?xi8>; %r = tensor.cast %t : tensor<?xi8> to tensor<3xi8> | does not have
          %n = index.sub %c0, %c2; %t = tensor.empty(%n) : tensor<?xi8> | negative size
          %r = arith.remui %two, %zero : i8 | divides by zero
          %r = arith.divsi %min, %minus : i8 | overflows
          %p = ub.poison : i8; %r = arith.divui %two, %p : i8 | uses poison
          %p = ub.poison : i1; scf.if %p { } | uses poison
          %p = ub.poison : index; memref.store %two, %heap[%p] : memref<2xi8> | uses poison
          scf.for %i = %c0 to %c2 step %c0 { } | step that is not positive
          scf.for %i = %zero to %max step %two : i8 { } | overflows its counter
          %r = affine.apply affine_map<()[a, b] -> (a mod b)>()[%c2, %c0] | not positive
          cf.assert %no, "never" | condition that is false
          """)
  void theLastOpIsUndefined(String ops, String message) throws Exception {
    Evaluation evaluation = run(ops);
    assertThat(evaluation.status()).isEqualTo(Evaluation.Status.UNDEFINED);
    assertThat(evaluation.problems().get(0).message()).contains(message);
    assertThat(evaluation.problems().get(0).line())
        .isEqualTo(FIRST + ops.split("; ", -1).length - 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ub.poison : i8 | gives poison
          arith.addi %max, %two overflow<nsw> : i8 | marked nsw
          arith.subi %zero, %two overflow<nuw> : i8 | marked nuw
          "arith.muli"(%max, %two) <{overflowFlags = #arith.overflow<nsw, nuw>}> : (i8, i8) -> i8 | marked nsw
          arith.shli %max, %two overflow<nuw> : i8 | marked nuw
          arith.shrui %two, %max : i8 | shifts by its width or more
          arith.shrsi %max, %two exact : i8 | shifts out a one
          "arith.divsi"(%max, %two) <{isExact}> : (i8, i8) -> i8 | leaves a remainder
          arith.fptosi %inf : f32 to i8 | cannot hold
          """)
  void poisonIsHarmlessUntilItIsUsed(String op, String cause) throws Exception {
    String spread = "%p = " + op + "; %q = arith.xori %p, %two : i8; ";
    assertThat(run(spread + "%r = arith.select %no, %q, %two : i8; vector.print %r : i8").output())
        .isEqualTo("2\n");
    List<Problem> problems = run(spread + "vector.print %q : i8").problems();
    assertThat(problems).extracting(Problem::line).containsExactly(FIRST + 2, FIRST);
    assertThat(problems.get(1).message()).contains(cause);
  }

  @Test
  void aFastMathFlagCanBeBroken() throws Exception {
    String ops = "%r = arith.addf %inf, %inf fastmath<FLAG> : f32; vector.print %r : f32";
    assertThat(run(ops.replace("FLAG", "nnan")).output()).isEqualTo("inf\n");
    assertThat(run(ops.replace("FLAG", "ninf")).status()).isEqualTo(Evaluation.Status.UNDEFINED);
  }

  @Test
  void flagsThatHoldChangeNothing() throws Exception {
    String ops =
        "%a = arith.addi %max, %two overflow<nuw> : i8; %b = arith.divsi %min, %two exact : i8;"
            + " %r = arith.subi %a, %b overflow<nsw> : i8; vector.print %r : i8";
    assertThat(run(ops).output()).isEqualTo("-63\n");
  }
}
