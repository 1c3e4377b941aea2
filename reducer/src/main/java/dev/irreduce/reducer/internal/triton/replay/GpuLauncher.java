package dev.irreduce.reducer.internal.triton.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.triton.TritonReplay;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.triton.eval.KernelLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;

/** The real {@link Launcher}. It passes each launch to Triton's processes in a folder of files. */
final class GpuLauncher implements Launcher {
  private final TritonReplay python;
  private final Sandbox sandbox;
  private final AtomicInteger folders = new AtomicInteger();
  private final AtomicInteger launches = new AtomicInteger();

  /** A call of the processes, given the launch's file. */
  private interface Call<T> {
    T with(Path launchFile) throws IOException, OracleException, InterruptedException;
  }

  GpuLauncher(TritonReplay python, Sandbox sandbox) {
    this.python = python;
    this.sandbox = sandbox;
  }

  /** How many kernels have been started on the GPU. */
  int launches() {
    return launches.get();
  }

  @Override
  public Launched launch(Program kernel, KernelLaunch launch, Duration patience)
      throws InterruptedException {
    return call(
        launch,
        file -> {
          Execution run = python.launch(kernel.source().bytes(), file, patience);
          End end = endOf(run);
          launches.addAndGet(end == End.REFUSED || end == End.BROKEN ? 0 : 1);
          Map<String, byte[]> left = end == End.RAN ? KernelLaunch.read(file).storages() : Map.of();
          return new Launched(end, messageOf(run), left);
        },
        why -> new Launched(End.BROKEN, why, Map.of()));
  }

  private static End endOf(Execution run) {
    return switch (run.status()) {
      case 0 -> End.RAN;
      case TritonReplay.FAULT -> End.FAULT;
      case TritonReplay.HANG -> End.HANG;
      default -> run.couldNotRun() ? End.BROKEN : End.REFUSED;
    };
  }

  /** The first error of a compilation, or else the last line, where the launcher's message is. */
  private static String messageOf(Execution run) {
    List<String> lines = run.stderr().strip().lines().toList();
    String last = lines.isEmpty() ? "Triton gave no answer" : lines.get(lines.size() - 1);
    return Text.clip(
        lines.stream()
            .filter(line -> line.contains(": error: ") || line.contains("Assertion `"))
            .findFirst()
            .orElse(last)
            .replaceFirst(".*?: error: ", ""),
        300);
  }

  @Override
  public List<String> passes(Program kernel, JsonNode options) throws InterruptedException {
    return printed(options, file -> python.passes(kernel.source().bytes(), file))
        .map(names -> names.lines().toList())
        .orElse(List.of());
  }

  @Override
  public Optional<String> lower(Program kernel, JsonNode options, int passes)
      throws InterruptedException {
    return printed(options, file -> python.lower(kernel.source().bytes(), file, passes));
  }

  private Optional<String> printed(JsonNode options, Call<Execution> compile)
      throws InterruptedException {
    return call(
        new KernelLaunch(List.of(1, 1, 1), options, List.of(), Map.of()),
        file ->
            Optional.of(compile.with(file)).filter(run -> run.status() == 0).map(Execution::stdout),
        why -> Optional.empty());
  }

  private <T> T call(KernelLaunch launch, Call<T> call, Function<String, T> ifBroken)
      throws InterruptedException {
    Path folder = sandbox.scratch("launch-" + folders.incrementAndGet());
    try {
      Path file = Files.createDirectory(folder).resolve(CapturedLaunch.LAUNCH);
      launch.write(file);
      return call.with(file);
    } catch (IOException | OracleException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      return ifBroken.apply("cannot pass the launch to Triton: " + e.getMessage());
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }
}
