package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.parser.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stopping a reduction. The timeout only turns a hang into a failure. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CancellationTest {
  private final Cancellation cancellation = new Cancellation();

  @Test
  void aListenerCancelsAndTheThreadIsLeftUninterrupted() throws Exception {
    AtomicInteger gains = new AtomicInteger();
    Reduction result =
        Example.REDUCER
            .withCancellation(cancellation)
            .withListener(Example.onGain(gains::incrementAndGet))
            .withListener(Example.onGain(cancellation::cancel))
            .reduce(Example.program());
    assertThat(Thread.interrupted()).isFalse();
    assertThat(result.ending()).isEqualTo(Ending.INTERRUPTED);
    assertThat(gains).hasValue(1);
    assertThat(result.program().text())
        .matches(Example.FAILS)
        .hasSizeLessThan(Example.program().text().length());
  }

  @Test
  void anInterruptGivesTheBestSoFarAndLeavesTheFlagSet() throws Exception {
    Program input = Example.program();
    Reduction result =
        Example.REDUCER
            .withListener(Example.onGain(Thread.currentThread()::interrupt))
            .reduce(input);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(result.ending()).isEqualTo(Ending.INTERRUPTED);
    assertThat(result.program().text())
        .matches(Example.FAILS)
        .hasSizeLessThan(input.text().length());
  }

  @Test
  void aReductionThatIsCancelledBeforeItBeginsThrows() {
    cancellation.cancel();
    assertThatThrownBy(
            () -> Example.REDUCER.withCancellation(cancellation).reduce(Example.program()))
        .isInstanceOf(InterruptedException.class);
    assertThat(Thread.interrupted()).isFalse();
  }

  @Test
  void cancellingAfterTheEndLeavesTheThreadAlone() throws Exception {
    Example.REDUCER.withCancellation(cancellation).withMaxCalls(1).reduce(Example.program());
    cancellation.cancel();
    assertThat(Thread.interrupted()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void anotherThreadCancelsAnOracleThatIsWaiting(int jobs) throws Exception {
    AtomicBoolean gained = new AtomicBoolean();
    CountDownLatch waiting = new CountDownLatch(1);
    Oracle oracle =
        candidate -> {
          if (gained.get()) {
            waiting.countDown();
            new CountDownLatch(1).await();
          }
          return Oracle.of(Example.FAILS).judge(candidate);
        };
    Future<Reduction> running =
        start(
            Reducer.using(oracle)
                .withJobs(jobs)
                .withListener(Example.onGain(() -> gained.set(true))));
    waiting.await();

    cancellation.cancel();

    assertThat(running.get().ending()).isEqualTo(Ending.INTERRUPTED);
    assertThat(running.get().program().text()).matches(Example.FAILS);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void cancellingEndsTheProcessesOfAnExternalOracle(int jobs, @TempDir Path folder)
      throws Exception {
    Path scratch = Files.createDirectory(folder.resolve("scratch"));
    Path gained = folder.resolve("gained");
    Path script =
        Tools.script(
            folder.resolve("test.sh"),
            """
            if [ -e '%s' ]; then sleep 7654; fi
            exec sh '%s' "$1"
            """
                .formatted(gained, Example.FILE.resolveSibling("crash.sh")));
    ExternalOracle oracle =
        ExternalOracle.script(script.toString(), List.of())
            .withTimeout(Duration.ofHours(1))
            .withScratch(scratch);
    Future<Reduction> running =
        start(
            Reducer.using(oracle)
                .withJobs(jobs)
                .withListener(Example.onGain(() -> gained.toFile().mkdir())));
    List<ProcessHandle> sleepers = List.of();
    while (sleepers.isEmpty() && !running.isDone()) {
      Thread.sleep(20);
      sleepers =
          ProcessHandle.current()
              .descendants()
              .filter(process -> process.info().commandLine().orElse("").endsWith("sleep 7654"))
              .toList();
    }

    cancellation.cancel();

    assertThat(running.get().ending()).isEqualTo(Ending.INTERRUPTED);
    Tools.awaitEnd(sleepers);
    assertThat(scratch).isEmptyDirectory();
  }

  private Future<Reduction> start(Reducer reducer) {
    FutureTask<Reduction> task =
        new FutureTask<>(() -> reducer.withCancellation(cancellation).reduce(Example.program()));
    new Thread(task).start();
    return task;
  }
}
