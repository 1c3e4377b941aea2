package dev.irreduce.reducer.internal.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.model.Op;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaggerTest {
  private final Sample sample =
      Sample.of(
          """
          func.func private @hidden(%passed: i32, %out: memref<64xi32>) {
            %at = arith.index_cast %passed : i32 to index
            %loaded = memref.load %out[%at] : memref<64xi32>
            return
          }
          func.func @f(%m: memref<64xi32>, %x: i32, %y: i32, %n: i32, %k: i32, %far: i32, %c: i1, %d: i1) {
            %c0 = arith.constant 0 : i32
            %c63 = arith.constant 63 : i32
            %c7 = arith.constant 7 : i32
            %unused = arith.addi %x, %x : i32
            %divisor = arith.addi %y, %y : i32
            %quotient = arith.divsi %x, %divisor : i32
            %bySeven = arith.divsi %x, %c7 : i32
            %byZero = arith.divsi %x, %c0 : i32
            %index = arith.index_cast %n : i32 to index
            %masked = arith.andi %k, %c63 : i32
            %inRange = arith.index_cast %masked : i32 to index
            memref.store %quotient, %m[%index] : memref<64xi32>
            %read = memref.load %m[%inRange] : memref<64xi32>
            %fresh = memref.alloc() : memref<i32>
            memref.store %read, %fresh[] : memref<i32>
            %back = memref.load %fresh[] : memref<i32>
            %neverRead = memref.alloc() : memref<i32>
            memref.store %back, %neverRead[] : memref<i32>
            gpu.barrier
            scf.if %c {
              memref.store %x, %m[%index] : memref<64xi32>
            }
            scf.if %d {
              %sum = arith.addi %x, %x : i32
            }
            call @hidden(%far, %m) : (i32, memref<64xi32>) -> ()
            return
          }
          """);
  private final Tagger tagger = new EditContext(sample.program(), sample.policy()).tagger();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %unused                | PRESERVE | a pure op
          %read                  | PRESERVE | a load
          func.func private      | PRESERVE | a private symbol
          func.func @f           | REPLACE  | a public symbol
          memref.store %quotient | REPLACE  | a store to memory from outside
          scf.if %c              | REPLACE  | a store inside a region
          memref.store %back     | REPLACE  | a store to fresh memory that nothing reads
          memref.store %read     | RELAX    | a store that a later load needs
          gpu.barrier            | RELAX    | a barrier
          """)
  void erasing(String op, Tag tag, String what) {
    assertThat(tagger.erasing(sample.op(op))).as(what).isEqualTo(tag);
  }

  @Test
  void aStoreToFreshMemoryMayGoWithItsLoad() {
    Op store = sample.op("memref.store %read");
    Set<Op> gone = Set.of(store, sample.op("%back"));
    assertThat(tagger.erasing(store, op -> !gone.contains(op))).isEqualTo(Tag.REPLACE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %unused   | PRESERVE | an unused value
          %quotient | REPLACE  | a value that is only stored
          %x        | REPLACE  | a dividend
          %k        | REPLACE  | what a mask keeps in range
          %d        | REPLACE  | the condition of pure code
          %divisor  | RELAX    | a divisor
          %y        | RELAX    | what a divisor is computed from
          %n        | RELAX    | what an index is computed from
          %c63      | RELAX    | the mask that keeps an index in range
          %m        | RELAX    | a buffer
          %far      | RELAX    | what a callee uses as an index
          %c        | RELAX    | the condition of a store
          """)
  void changing(String value, Tag tag, String what) {
    assertThat(tagger.changing(sample.value(value))).as(what).isEqualTo(tag);
  }

  @ParameterizedTest
  @CsvSource({
    "%unused, REPLACE",
    "%bySeven, REPLACE",
    "%byZero, RELAX",
    "%quotient, RELAX",
    "%read, RELAX"
  })
  void runningWithoutTheCondition(String op, Tag tag) {
    assertThat(tagger.forcing(List.of(sample.op(op)))).isEqualTo(tag);
  }
}
