package dev.irreduce.reducer.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.ExampleRun;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.triage.Pile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Calls through a real {@code srun}, on a cluster of one node. */
class SlurmIT {
  private static final String WITH_SLURM =
      Tools.ROOT.resolve("testdata/slurm/with-slurm").toString();

  @TempDir Path folder;
  private ExampleRun example;

  @BeforeEach
  void setUp() throws Exception {
    Tools.need(WITH_SLURM, "true");
    example = new ExampleRun(folder);
  }

  /** Runs a script beside the cluster, with the launcher as {@code $0}. */
  private Tools.Result onCluster(String script) throws Exception {
    Tools.Result result =
        Tools.run(folder, "", List.of(WITH_SLURM, "sh", "-ec", script, Tools.LAUNCHER));
    assertThat(result.status()).as(result.err()).isZero();
    return result;
  }

  @Test
  void queueTimeIsNoTimeoutAndACancelledJobNoVerdict() throws Exception {
    Files.createFile(folder.resolve("wait-at-9"));
    onCluster(
        """
        (until [ -e waiting ]; do sleep 0.1; done
         sbatch --quiet --exclusive --nice=-100 --output=/dev/null --wrap 'sleep 12'
         scancel --name=call) &
        "$0" input.mlir --oracle test.sh --timeout 10s --launcher 'srun --job-name=call' --max-calls 8
        "$0" input.mlir --oracle test.sh --timeout 10s --max-calls 8 --run-dir here -o here.mlir
        """);
    Function<Attempt, String> answer =
        attempt ->
            attempt.text()
                + attempt.expectation()
                + attempt.attempt()
                + " "
                + attempt.outcome().verdict();
    assertThat(folder.resolve("waiting")).exists();
    assertThat(Run.read(example.run).history().attempts().stream().map(answer))
        .hasSize(8)
        .isEqualTo(
            Run.read(folder.resolve("here")).history().attempts().stream().map(answer).toList());
  }

  @Test
  void aTriageRunsEveryCallAsAJob() throws Exception {
    Pile pile = new Pile(folder).add("a.mlir", "--a", "fold").add("b.mlir", "--a", "x", "fold");
    pile.add("c.mlir", "--a", "x");
    Tools.script(
        folder.resolve("in-job.sh"), "[ -n \"$SLURM_JOB_ID\" ] && " + pile.tool + " --a \"$1\"");
    onCluster("\"$0\" triage files --run-dir bugs --oracle in-job.sh --launcher srun --jobs 2");
    assertThat(pile.groups())
        .isEqualTo(Map.of("bug-001", List.of("a.mlir", "b.mlir"), "PASS", List.of("c.mlir")));
    assertThat(pile.run.resolve("bug-001/report.md")).exists();
  }

  @Test
  void aKilledRunLeavesNoJobAndNoFile() throws Exception {
    Files.createFile(folder.resolve("wait-at-7"));
    onCluster(
        """
        "$0" input.mlir --oracle test.sh --timeout 10m --launcher srun --scratch scratch & run=$!
        until [ -e waiting ]; do kill -0 $run; sleep 0.1; done
        kill -9 $run
        timeout 120 sh -c 'while [ -n "$(squeue --noheader; ls scratch)" ]; do sleep 0.2; done'
        """);
    assertThat(folder.resolve("scratch")).isEmptyDirectory();
  }

  @Test
  void theDocumentedBatchScriptRequeuesItselfUntilTheRunIsDone() throws Exception {
    String recipe = Files.readString(Tools.ROOT.resolve("docs/reduce.sbatch"));
    Files.writeString(
        folder.resolve("job"),
        recipe
            .replaceAll("(?m)^#SBATCH --(ntasks|gpus|time).*\n", "")
            .replace("--max-time 465m", "--max-calls 16")
            .replace("--jobs \"$SLURM_NTASKS\"", "--jobs 1")
            .replace("crash.sh", "test.sh"));
    onCluster(
        """
        PATH=$(dirname "$0"):$PATH
        job=$(sbatch --parsable job)
        # Slurm holds a requeued job back for two minutes; its old credential needs a few seconds to go.
        for second in $(seq 300); do
          ! grep -qs fixpoint input.mlir.reduce/result.json || exit 0
          if [ "$(squeue --noheader --format=%r)" = BeginTime ]; then
            sleep 3
            scontrol update job $job StartTime=now || true
          fi
          sleep 1
        done
        scontrol show job $job >&2
        exit 1
        """);
    assertThat(folder.resolve("reduce.log")).content().contains("resuming");
    assertThat(Run.read(example.run).conclusion().orElseThrow().ending())
        .isEqualTo(Ending.FIXPOINT);
    assertThat(Tools.ops(example.output)).isLessThanOrEqualTo(4);
  }
}
