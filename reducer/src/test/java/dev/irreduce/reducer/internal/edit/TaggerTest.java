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

  /** A function around some ops, with an argument of each type that they may need. */
  private static Sample around(String ops) {
    return Sample.of(
        """
        memref.global @g : memref<2xi32> = dense<[1, 2]>
        func.func private @printI64(i64)
        func.func private @outside(i64)
        func.func private @sync() {
          gpu.barrier
          return
        }
        func.func @f(%i: i32, %l: i64, %f: f32, %c: i1, %n: index, %p: !llvm.ptr, %q: !tt.ptr<i32>,
            %v: vector<4xi32>, %k: vector<4xi1>, %t: tensor<4xi32>, %u: tensor<4xi32>,
            %m: memref<i32>, %other: memref<i32>, %row: memref<?xi32>) {
          %c7 = arith.constant 7 : i32
        """
            + ops.replace(';', '\n')
            + "\nreturn\n}");
  }

  private static Tagger taggerOf(Sample sample) {
    return new EditContext(sample.program(), sample.policy()).tagger();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          RELAX   | %i | %r = arith.remui %c7, %i : i32
          RELAX   | %i | %d = arith.andi %i, %c7 : i32; %r = arith.divui %c7, %d : i32
          RELAX   | %v | %r = vector.gather %row[%n][%v], %k, %v : memref<?xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
          RELAX   | %u | %r = tensor.gather %t[%u] gather_dims([0]) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
          RELAX   | %u | %r = tt.gather %t[%u] {axis = 0 : i32} : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
          RELAX   | %u | %r = tosa.intdiv %t, %u : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
          RELAX   | %u | %r = stablehlo.divide %t, %u : tensor<4xi32>
          REPLACE | %u | %r = stablehlo.add %t, %u : tensor<4xi32>
          RELAX   | %l | %r = llvm.extractelement %v[%l : i64] : vector<4xi32>
          RELAX   | %l | "llvm.intr.memcpy"(%p, %p, %l) : (!llvm.ptr, !llvm.ptr, i64) -> ()
          RELAX   | %c | llvm.intr.assume %c : i1
          RELAX   | %i | ttng.wait_barrier %q, %i : !tt.ptr<i32>
          RELAX   | %i | %r, %ok = gpu.shuffle xor %f, %c7, %i : f32
          RELAX   | %i | %r = my.op %i, %f : f32
          REPLACE | %f | %r = my.op %i, %f : f32
          REPLACE | %t | %r = tensor.extract %t[%n] : tensor<4xi32>
          RELAX   | %l | call @outside(%l) : (i64) -> ()
          REPLACE | %l | call @printI64(%l) : (i64) -> ()
          RELAX   | %i | memref.store %i, %m[] : memref<i32>; %d = memref.load %m[] : memref<i32>; %r = arith.divsi %c7, %d : i32
          REPLACE | %i | memref.store %i, %other[] : memref<i32>; %d = memref.load %m[] : memref<i32>; %r = arith.divsi %c7, %d : i32
          RELAX   | %i | memref.store %i, %other[] : memref<i32>; memref.copy %other, %m : memref<i32> to memref<i32>; %d = memref.load %m[] : memref<i32>; %r = arith.divsi %c7, %d : i32
          """)
  void anOperandIsSensitiveUnlessAFactSaysOtherwise(Tag tag, String value, String ops) {
    Sample made = around(ops);
    assertThat(taggerOf(made).changing(made.value(value))).isEqualTo(tag);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          RELAX    | nvvm.cp.async.wait.group 0
          RELAX    | amdgpu.lds_barrier
          RELAX    | ttng.async_copy_mbarrier_arrive %q : !tt.ptr<i32>
          RELAX    | %r = "my.arrive"(%p) : (!llvm.ptr) -> i64
          REPLACE  | %r = "my.add"(%f, %f) : (f32, f32) -> f32
          RELAX    | call @sync() : () -> ()
          RELAX    | %r = llvm.load volatile %p : !llvm.ptr -> i32
          RELAX    | %r = llvm.load %p atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
          RELAX    | %r = "llvm.load"(%p) <{ordering = 4 : i64}> : (!llvm.ptr) -> i32
          PRESERVE | %r = "llvm.load"(%p) <{ordering = 0 : i64}> : (!llvm.ptr) -> i32
          RELAX    | %r = tt.load %q {isVolatile = true} : !tt.ptr<i32>
          PRESERVE | %r = tt.load %q {isVolatile = false} : !tt.ptr<i32>
          RELAX    | memref.store %c7, %m[] : memref<i32>; %d = memref.load %m[] : memref<i32>; %r = arith.divsi %c7, %d : i32
          """)
  void erasingWhatMayOrderOrFeedOtherOps(Tag tag, String ops) {
    Sample made = around(ops);
    assertThat(taggerOf(made).erasing(made.op(ops.split(";", -1)[0]))).isEqualTo(tag);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          RELAX   | %r = tensor.extract %t[%n] : tensor<4xi32>
          REPLACE | %r = arith.addi %n, %n : index
          RELAX   | %d = arith.constant -1 : i32; %r = arith.divsi %i, %d : i32
          RELAX   | %d = arith.constant 32 : i32; %r = arith.shli %i, %d : i32
          """)
  void aPureOpMayStillNeedItsGuard(Tag tag, String ops) {
    Sample made = around(ops);
    assertThat(taggerOf(made).forcing(List.of(made.op("%r")))).isEqualTo(tag);
  }

  @ParameterizedTest
  @CsvSource({"addi, REPLACE", "divsi, RELAX"})
  void aGlobalIsAsSensitiveAsWhatIsLoadedFromIt(String use, Tag tag) {
    Sample made =
        around(
            "%g = memref.get_global @g : memref<2xi32>; %d = memref.load %g[%n] : memref<2xi32>;"
                + ("%r = arith." + use + " %i, %d : i32"));
    assertThat(taggerOf(made).changingLiteralOf(made.op("memref.global"))).isEqualTo(tag);
  }

  @ParameterizedTest
  @CsvSource({"ub.poison, RELAX", "tensor.empty(), RELAX", "arith.constant dense<1>, PRESERVE"})
  void anUndefinedValueMustNotGainUses(String op, Tag tag) {
    assertThat(Tagger.using(around("%r = " + op + " : tensor<4xi32>").value("%r"))).isEqualTo(tag);
  }
}
