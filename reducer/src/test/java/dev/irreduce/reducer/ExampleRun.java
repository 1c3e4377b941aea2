package dev.irreduce.reducer;

import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * The README's example in a folder, with an oracle that counts its calls and can be made to wait.
 */
public final class ExampleRun {
  public static final List<String> COMMAND =
      List.of("input.mlir", "--oracle", "test.sh", "--timeout", "10m", "--scratch", "scratch");

  final Path folder;
  public final Path run;
  public final Path output;

  public ExampleRun(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    run = folder.resolve("input.mlir.reduce");
    output = folder.resolve("input.reduced.mlir");
    Files.createDirectory(folder.resolve("scratch"));
    Files.copy(Tools.ROOT.resolve("testdata/example/input.mlir"), folder.resolve("input.mlir"));
    Tools.script(
        folder.resolve("compiler"),
        "exec sh '" + Tools.ROOT.resolve("testdata/example/crash.sh") + "' \"$1\"");
    Files.writeString(folder.resolve("calls"), "");
    Tools.script(
        folder.resolve("test.sh"),
        """
        cd '%s'
        echo "$REDUCE_SLOT" >>calls
        if [ -e "wait-at-$(wc -l <calls)" ]; then touch waiting; sleep 600; fi
        ./compiler "$1"
        """
            .formatted(folder));
  }

  public Tools.Result reduce(String... more) throws Exception {
    return Tools.reduce(
        folder, Stream.concat(COMMAND.stream(), Stream.of(more)).toArray(String[]::new));
  }

  /**
   * Starts a run and returns once it is inside the given call. A run that the test leaves behind is
   * killed.
   */
  public Process startUntil(int call, String... more) throws Exception {
    Files.createFile(folder.resolve("wait-at-" + call));
    Process process =
        // A signal that the test runner ignores would be ignored by the run too.
        new ProcessBuilder(
                Stream.of(
                        List.of("env", "--default-signal", Tools.LAUNCHER), COMMAND, List.of(more))
                    .flatMap(List::stream)
                    .toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    CompletableFuture.delayedExecutor(Tools.LIMIT.toSeconds(), TimeUnit.SECONDS)
        .execute(() -> Tools.kill(process));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> Tools.kill(process)));
    while (process.isAlive() && !Files.exists(folder.resolve("waiting"))) {
      Thread.sleep(20);
    }
    return process;
  }

  public List<String> calls() throws IOException {
    return Files.readAllLines(folder.resolve("calls"));
  }

  /** The hash of each step's IR. */
  public List<String> steps() throws IOException {
    return Run.read(run).steps().stream().map(Step::result).toList();
  }
}
