package dev.irreduce.reducer.internal.timing;

import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Hands the factors to the user's own commands, at {@code {switches}}: a compiler's switches, or
 * the stages of a script.
 *
 * @param build a line of shell that writes to {@code {}}, or empty if the harness does it all
 */
record SwitchBuilder(
    ToolRunner shell, List<String> switches, String build, String harness, Duration timeout)
    implements VariantBuilder {
  static final String PLACE = "{switches}";

  @Override
  public List<String> factors() {
    return VariantBuilder.distinct(switches);
  }

  @Override
  public Built build(BitSet kept, Path folder) throws InterruptedException {
    Path product = folder.resolve("built");
    String words =
        kept.stream().mapToObj(i -> ShellWords.quote(switches.get(i))).collect(joining(" "));
    UnaryOperator<String> fill =
        line -> line.replace("{}", ShellWords.quote(product.toString())).replace(PLACE, words);
    if (!build.isEmpty()) {
      ToolRunner.Result run = shell.run(List.of("sh", "-c", fill.apply(build)), timeout);
      if (!run.succeeded()) {
        return Built.failed(run, Optional.empty());
      }
    }
    return new Built(List.of("sh", "-c", fill.apply(harness)), Optional.empty(), Optional.empty());
  }
}
