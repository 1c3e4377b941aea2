package dev.irreduce.reducer.internal.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.pipeline.OptCommand;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What the end of a run says about the compiler's passes.
 *
 * @param left the passes that are needed, if they were reduced too
 * @param command runs those on the result
 * @param unreduced how many passes the test runs, if they were not
 */
record PipelineResult(Optional<List<String>> left, String command, int unreduced) {
  /** The words are the result's own command, or empty if the first command still applies. */
  static PipelineResult of(OracleProvider provider, List<String> words, Optional<Path> output) {
    Optional<OptCommand> reduced = provider.pipeline().map(tool -> tool.read(words));
    if (reduced.isEmpty()) {
      return new PipelineResult(Optional.empty(), "", provider.passCount());
    }
    String path =
        output
            .map(file -> (file.toString().startsWith("-") ? "./" : "") + file)
            .orElse(TestCommand.PLACEHOLDER);
    return new PipelineResult(
        reduced.map(
            command -> command.pipeline().entries().stream().map(Object::toString).toList()),
        ShellWords.join(
            TestCommand.fill(reduced.orElseThrow().words(), path, ShellWords.quote(path))),
        0);
  }

  /**
   * For the summary: the passes that are left and their command, or a hint to reduce the passes
   * too.
   */
  String lines() {
    return left.map(
            passes ->
                "Passes:   "
                    + (passes.isEmpty() ? "none on the command line" : String.join(", ", passes))
                    + "\nCommand:  "
                    + command
                    + "\n")
        .orElse(
            unreduced < 2
                ? ""
                : "The command runs "
                    + unreduced
                    + " passes; put 'pipeline' after 'reduce' to find the one to blame.\n");
  }

  ObjectNode addTo(ObjectNode done) {
    left.ifPresent(passes -> done.put("command", command).set("passes", Json.array(passes)));
    return done;
  }
}
