package dev.irreduce.reducer.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.document.Document;
import org.junit.jupiter.api.Test;

class ConceptsTest {
  private static final Program BEFORE =
      Program.parse(
          "before.mlir",
          """
          tt.func @k(%p: !tt.ptr<f32>, %m: i1, %n: index) {
            scf.for %i = %n to %n step %n {
              %a = tt.load %p, %m : !tt.ptr<f32>
              %b = tt.load %p : !tt.ptr<f32>
              gpu.barrier
              scf.if %m {
                tt.store %p, %a : !tt.ptr<f32>
              }
            }
            tt.return
          }
          """);
  private static final Program AFTER =
      Program.parse(
          "after.mlir",
          """
          tt.func @k(%p: !tt.ptr<f32>) {
            %c = arith.constant 0 : i32
            %b = tt.load %p : !tt.ptr<f32>
            tt.return
          }
          """);

  @Test
  void kindsFollowTheFacts() {
    assertThat(Concepts.between(BEFORE, AFTER).kinds())
        .containsExactly(
            new Concepts.Count("functions", 1, 1),
            new Concepts.Count("loops", 1, 0),
            new Concepts.Count("branches", 1, 0),
            new Concepts.Count("loads", 2, 1),
            new Concepts.Count("stores", 1, 0),
            new Concepts.Count("masks", 1, 0),
            new Concepts.Count("barriers", 1, 0),
            new Concepts.Count("constants", 0, 1));
  }

  @Test
  void whatIsLeftAndWhatWentAreListedApart() {
    Document page = new Document("t");
    Concepts.between(BEFORE, AFTER).addTo(page, 10);
    assertThat(page.markdown())
        .containsSubsequence(
            "Concepts still present",
            "tt (3 of 5), arith (1 new)",
            "tt.load (1 of 2)",
            "Concepts removed",
            "scf (2), gpu (1)");
  }
}
