package dev.irreduce.reducer.internal.timing;

import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.reducer.internal.pipeline.OptCommand;
import dev.irreduce.reducer.internal.pipeline.Pipeline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Runs a payload through some of its passes, and hands the result to a harness. */
record PassBuilder(
    ToolRunner shell,
    Path opt,
    Path payload,
    Pipeline passes,
    Pipeline post,
    Harness harness,
    Duration timeout)
    implements VariantBuilder {

  /** Turns IR into a command that runs and checks it. */
  @FunctionalInterface
  interface Harness {
    Built build(Path ir) throws InterruptedException;

    /** A line of shell that gets the path of the IR at {@code {}}, or else at its end. */
    static Harness of(String line) {
      return ir -> {
        String path = ShellWords.quote(ir.toString());
        String filled = line.contains("{}") ? line.replace("{}", path) : line + " " + path;
        return new Built(List.of("sh", "-c", filled), Optional.of(ir), Optional.empty());
      };
    }
  }

  @Override
  public List<String> factors() {
    return VariantBuilder.distinct(
        IntStream.range(0, passes.size()).mapToObj(i -> passes.part(i, i + 1).toString()).toList());
  }

  @Override
  public Built build(BitSet kept, Path folder) throws InterruptedException {
    Path ir = folder.resolve("payload.mlir");
    OptCommand command =
        new OptCommand(
            List.of(opt.toString()),
            passes.keeping(kept::get).then(post).wrapped(),
            List.of(payload.toString(), "-o", ir.toString()),
            false);
    ToolRunner.Result run = shell.run(command.words(), timeout);
    return run.succeeded() ? harness.build(ir) : Built.failed(run, Optional.empty());
  }
}
