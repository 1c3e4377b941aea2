package dev.irreduce.reducer;

import static dev.irreduce.reducer.PlantedBug.INPUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.parser.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The library must not return or store a wrong result, or harm a file, whatever its user's code
 * does.
 */
class LibraryGuardsTest {
  private static final String TEXT =
      "x.noise\n".repeat(30) + "x.bug\nx.other\n" + "x.noise\n".repeat(30);
  private static final Program INPUT = Program.parse("a.mlir", TEXT);
  private static final Oracle BUG = Oracle.of(text -> text.contains("x.bug"));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"says yes", "swallows the interrupt", "throws"})
  void theAnswerOfACancelledCallIsNoEvidence(String habit) throws Exception {
    Cancellation cancellation = new Cancellation();
    Oracle oracle =
        Oracle.of(
            text -> {
              if (!text.contains("x.bug")) {
                cancellation.cancel();
                if (!habit.equals("says yes") && Thread.interrupted() && habit.equals("throws")) {
                  throw new IllegalStateException("interrupted");
                }
              }
              return true;
            });
    Reduction result = Reducer.using(oracle).withCancellation(cancellation).reduce(INPUT);
    assertThat(result.ending()).isEqualTo(Ending.INTERRUPTED);
    assertThat(result.program().text()).contains("x.bug");
    assertThat(Thread.interrupted()).isFalse();
  }

  @Test
  void anotherOracleCannotResumeARun() throws Exception {
    Path run = folder.resolve("run");
    Reducer.using(BUG).withRunDir(run).reduce(INPUT);
    assertThatThrownBy(
            () ->
                Reducer.using(Oracle.of(text -> text.contains("x.other")))
                    .resume(Evidence.open(run)))
        .isInstanceOf(OracleException.class)
        .hasMessageContaining("not the oracle that the run began with");
    assertThat(Evidence.open(run).ending()).contains(Ending.FIXPOINT);
  }

  @Test
  void aRefusedRunLeavesTheLiveOneItsLock() throws Exception {
    Tools.need("python3", "-c", "import fcntl");
    Path run = folder.resolve("run");
    String take = "import fcntl; fcntl.lockf(open('lock', 'w'), fcntl.LOCK_EX | fcntl.LOCK_NB)";
    List<Integer> statuses = new ArrayList<>();
    Listener intruder =
        new Listener() {
          @Override
          public void started(int ops, int bytes, int calls) {
            assertThatThrownBy(() -> Reducer.using(BUG).resume(Evidence.open(run)))
                .hasMessageContaining("another reduce is running");
            assertThatCode(
                    () -> statuses.add(Tools.run(run, "", List.of("python3", "-c", take)).status()))
                .doesNotThrowAnyException();
          }
        };
    Reducer.using(BUG).withRunDir(run).withListener(intruder).reduce(INPUT);
    statuses.add(Tools.run(run, "", List.of("python3", "-c", take)).status());
    assertThat(statuses).containsExactly(1, 0);
  }

  @Test
  void theOutputNeverReplacesTheFileThatAProgramWasLoadedFrom() throws Exception {
    Path file = Files.writeString(folder.resolve("a.mlir"), TEXT);
    Program loaded = Loader.standard().load(file);
    assertThatThrownBy(() -> Reducer.using(BUG).withOutput(file).reduce(loaded))
        .isInstanceOf(InputException.class);
    assertThat(file).hasContent(TEXT);
  }

  @Test
  void aTimeLimitMayBeEndless() throws Exception {
    assertThat(
            Reducer.using(BUG)
                .withMaxTime(ChronoUnit.FOREVER.getDuration())
                .reduce(INPUT)
                .program()
                .text())
        .isEqualTo("x.bug\n");
  }
}
