package dev.irreduce.reducer.internal.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.Attempt;
import dev.irreduce.reducer.Evidence;
import dev.irreduce.reducer.Explanation;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.Tools;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Explains runs whose oracle is in Java. */
class ExplainTest {
  private static final Predicate<String> FAILS =
      ir -> ir.contains("scf.for") && ir.matches("(?s).*math\\.exp \\S+ : b?f16.*");

  @TempDir Path folder;
  private final List<String> asked = new CopyOnWriteArrayList<>();
  private final Reducer reducer = Reducer.using(Oracle.of(ir -> asked.add(ir) && FAILS.test(ir)));

  private Evidence reduce(Reducer by, String name) throws Exception {
    Path run = folder.resolve(name);
    by.withRunDir(run).reduce(Tools.ROOT.resolve("testdata/example/input.mlir"));
    asked.clear();
    return Evidence.open(run);
  }

  private static List<String> changes(Explanation explanation) {
    return explanation.variants().stream().map(Explanation.Variant::change).toList();
  }

  @Test
  void eachVerdictIsTrueOfItsFileAndIsInTheEvidence() throws Exception {
    Evidence run = reduce(reducer, "run");
    int before = run.attempts().size();

    Explanation explanation = reducer.explain(run);

    assertThat(asked).hasSize(explanation.calls()).hasSizeBetween(20, Explanation.DEFAULT_CALLS);
    for (Explanation.Variant variant : explanation.variants()) {
      assertThat(variant.verdict())
          .as(variant.change())
          .isEqualTo(
              FAILS.test(Files.readString(variant.file())) ? Verdict.SURVIVES : Verdict.DISAPPEARS);
    }
    assertThat(explanation.conditions())
        .anyMatch(
            line ->
                line.matches("The type `f16`: still fails with `bf16` .*; passes with `f32`.*"));
    assertThat(explanation.summary()).doesNotContain("only");
    assertThat(explanation.caveats()).singleElement().asString().contains("may be invalid");
    assertThat(run.attempts().stream().skip(before))
        .hasSize(explanation.variants().size() + 1)
        .extracting(Attempt::tag)
        .containsOnly(Tag.OBSERVE);
    assertThat(run.report()).contains("## Conditions", "- The type `f16`: still fails with `bf16`");
  }

  @Test
  void noVariantIsRunTwice() throws Exception {
    Evidence run = reduce(reducer, "run");
    Explanation first = reducer.explain(run, 10);
    List<String> firstCalls = List.copyOf(asked);
    asked.clear();

    Explanation again = reducer.explain(run, 10);
    assertThat(asked).isEmpty();
    assertThat(again.calls()).isZero();
    assertThat(again.variants()).isEqualTo(first.variants());

    assertThat(reducer.explain(run, 30).variants())
        .containsAll(first.variants())
        .hasSizeGreaterThan(20);
    // The input and the result are checked again first.
    assertThat(asked.subList(2, asked.size())).doesNotContainAnyElementsOf(firstCalls);
  }

  @Test
  void jobsDoNotChangeTheVariants() throws Exception {
    assertThat(changes(reducer.withJobs(4).explain(reduce(reducer, "four"), 25)))
        .isEqualTo(changes(reducer.explain(reduce(reducer, "one"), 25)));
  }

  @Test
  void aStoppedRunResumesAsIfItHadNotBeenExplained() throws Exception {
    Evidence plain = reduce(reducer.withMaxCalls(3), "plain");
    Evidence explained = reduce(reducer.withMaxCalls(3), "explained");
    reducer.resume(plain);
    List<String> usualCalls = List.copyOf(asked);
    reducer.explain(explained, 10);
    assertThat(explained.report()).contains("## Conditions");
    asked.clear();

    reducer.resume(explained);

    assertThat(asked).isEqualTo(usualCalls);
    assertThat(explained.report()).doesNotContain("## Conditions");
    assertThat(reducer.verify(explained).faultyStep()).isEmpty();
  }

  @Test
  void anAlteredWitnessIsNoticedAndWrittenAgain() throws Exception {
    Evidence run = reduce(reducer, "run");
    Files.writeString(reducer.explain(run, 10).variants().get(0).file(), "module {}\n");
    assertThat(run.verify().summary()).contains("was altered", "explain/");

    reducer.explain(run, 10);
    assertThat(run.verify().faultyStep()).isEmpty();
  }

  @Test
  void theOutputFileIsLeftAlone() throws Exception {
    Path output = folder.resolve("result.mlir");
    Evidence run = reduce(reducer.withOutput(output), "run");
    Files.writeString(output, "edited");
    reducer.explain(run, 10);
    assertThat(output).hasContent("edited");
  }

  @Test
  void aResultThatNoLongerFailsIsNotExplained() throws Exception {
    Evidence run = reduce(reducer, "run");
    Reducer fixed = Reducer.using(Oracle.of(FAILS.and(ir -> ir.length() > 1000)));
    assertThatThrownBy(() -> fixed.explain(run))
        .isInstanceOf(OracleException.class)
        .hasMessageContaining("no longer shows the failure");
    assertThat(run.report()).doesNotContain("## Conditions");
  }

  @Test
  void textThatIsNoProgramHasNothingToVary() throws Exception {
    Reducer ofText = Reducer.using(Oracle.of(ir -> ir.contains("(")));
    Path run = folder.resolve("run");
    byte[] text = "a ( b".getBytes(StandardCharsets.UTF_8);
    ofText.withRunDir(run).reduce(Program.read("input.mlir", text, Facts.bundled()));

    Explanation explanation = ofText.explain(Evidence.open(run));

    assertThat(explanation.variants()).isEmpty();
    assertThat(explanation.summary()).contains("not well-formed");
  }
}
