package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The time limit on the commands that tests run. */
class ToolsTest {
  @Test
  void aLateCommandFailsItsTestAndIsKilledWithItsChild(@TempDir Path folder) throws Exception {
    List<String> hangs = List.of("sh", "-c", "sleep 600 & echo $! >child; wait");
    String moreThanAPipeHolds = "x".repeat(1 << 20);

    assertThatThrownBy(() -> Tools.run(folder, moreThanAPipeHolds, hangs, Duration.ofSeconds(2)))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("sleep 600", "did not end");

    long child = Long.parseLong(Files.readString(folder.resolve("child")).strip());
    List<ProcessHandle> unreaped = ProcessHandle.of(child).stream().toList();
    if (!unreaped.isEmpty()) {
      Tools.awaitEnd(unreaped);
    }
    assertThat(ProcessHandle.of(child).flatMap(process -> process.info().command())).isEmpty();
  }
}
