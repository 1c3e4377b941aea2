package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.oracles.Oracle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The run folder of a program whose oracle is a lambda. */
class LibraryEvidenceIT {
  @TempDir Path folder;

  private Evidence record(Reducer reducer, String name) throws Exception {
    return Evidence.open(
        reducer
            .withRunDir(folder.resolve(name))
            .reduce(Example.program())
            .evidence()
            .orElseThrow());
  }

  private static List<String> texts(Evidence run) throws IOException {
    List<String> texts = new ArrayList<>();
    for (Step step : run.steps()) {
      texts.add(run.program(step).orElseThrow().text());
    }
    return texts;
  }

  @Test
  void theStepsLeadFromTheInputToTheResultAndVerify() throws Exception {
    Evidence run = record(Example.REDUCER, "run");
    String result = Example.REDUCER.reduce(Example.program()).program().text();
    assertThat(texts(run))
        .startsWith(Example.program().text())
        .endsWith(result)
        .allMatch(Example.FAILS);
    assertThat(run.attempts()).filteredOn(Attempt::kept).hasSize(run.steps().size() - 1);
    assertThat(run.ending()).contains(Ending.FIXPOINT);
    assertThat(run.arguments()).isEmpty();
    assertThat(run.report()).contains(result.strip());
    assertThat(folder.toFile().list()).containsExactly("run");

    assertThat(run.verify().faultyStep()).isEmpty();
    assertThat(run.verify().rerun()).isZero();
    assertThat(Example.REDUCER.verify(run).rerun()).isEqualTo(run.steps().size());
    assertThat(Example.REDUCER.verifyLast(run).rerun()).isOne();
  }

  @Test
  void verifyingNamesTheFirstStepThatAnotherOracleRejects() throws Exception {
    Evidence run = record(Example.REDUCER, "run");
    Predicate<String> stricter = Example.FAILS.and(ir -> ir.contains("arith.truncf"));
    int first = (int) texts(run).stream().takeWhile(stricter).count();
    assertThat(Reducer.using(Oracle.of(stricter)).verify(run).faultyStep()).hasValue(first);
  }

  @Test
  void verifyingNamesAStepThatWasAltered() throws Exception {
    Evidence run = record(Example.REDUCER, "run");
    Files.writeString(run.folder().resolve("steps/0002.mlir"), "scf.for math.exp\n");
    assertThat(run.verify().faultyStep()).hasValue(2);
    assertThat(Example.REDUCER.verify(run).faultyStep()).hasValue(2);
  }

  @Test
  void aResumedRunRepeatsNoCandidateAndEndsLikeAnUnbrokenOne() throws Exception {
    Evidence whole = record(Example.REDUCER, "whole");
    Evidence run = record(Example.REDUCER.withMaxCalls(whole.steps().get(3).call()), "run");
    assertThat(run.ending()).contains(Ending.BUDGET_SPENT);
    List<String> settled = texts(run);
    List<String> asked = new ArrayList<>();

    Reduction result =
        Reducer.using(Oracle.of(ir -> asked.add(ir) && Example.FAILS.test(ir))).resume(run);

    assertThat(result.ending()).isEqualTo(Ending.FIXPOINT);
    assertThat(texts(run)).isEqualTo(texts(whole));
    assertThat(run.attempts()).hasSameSizeAs(whole.attempts());
    assertThat(asked).doesNotContainAnyElementsOf(settled.subList(1, settled.size() - 1));
    assertThat(run.verify().faultyStep()).isEmpty();
  }

  @Test
  void aRunThatAListenerCancelledResumes() throws Exception {
    Cancellation stop = new Cancellation();
    Evidence run =
        record(
            Example.REDUCER.withCancellation(stop).withListener(Example.onGain(stop::cancel)),
            "run");
    assertThat(run.ending()).contains(Ending.INTERRUPTED);
    Example.REDUCER.resume(run);
    assertThat(texts(run)).isEqualTo(texts(record(Example.REDUCER, "whole")));
  }

  @Test
  void aRunThatWasMovedResumesWhereItIs() throws Exception {
    Evidence stopped = record(Example.REDUCER.withMaxCalls(5), "run");
    Evidence moved = Evidence.open(Files.move(stopped.folder(), folder.resolve("moved")));
    Reduction result = Example.REDUCER.resume(moved);
    assertThat(moved.folder().resolve("input.reduced.mlir")).hasContent(result.program().text());
  }

  @Test
  void aUsedFolderIsRefusedAndLeftAlone() throws Exception {
    Evidence run = record(Example.REDUCER.withMaxCalls(5), "run");
    List<String> before = texts(run);
    assertThatThrownBy(() -> record(Example.REDUCER, "run"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("never overwritten");
    assertThat(texts(run)).isEqualTo(before);
  }

  @Test
  void theCommandLineDoesWhatNeedsNoOracleAndExplainsTheRest() throws Exception {
    record(Example.REDUCER, "run");
    for (String command : List.of("verify", "resume")) {
      Tools.Result refused = Tools.reduce(folder, command, "run");
      assertThat(refused.err()).contains("a program started this run", "--no-oracle");
      assertThat(refused.status()).isEqualTo(2);
    }
    assertThat(Tools.reduce(folder, "verify", "run", "--no-oracle").status()).isZero();
    Tools.Result report = Tools.reduce(folder, "report", "run");
    assertThat(report.out()).contains("math.exp");
    assertThat(report.status()).isZero();
  }
}
