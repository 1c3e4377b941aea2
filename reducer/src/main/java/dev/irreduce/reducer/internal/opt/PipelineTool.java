package dev.irreduce.reducer.internal.opt;

import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.pipeline.OptCommand;
import dev.irreduce.reducer.internal.pipeline.Pipeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The opt command whose passes are being reduced, and the runs of it that are no verdicts. */
public final class PipelineTool {
  private static final Duration TIMEOUT = Duration.ofMinutes(10);
  private static final Pattern DUMP = Pattern.compile("(?s)Pass Manager with \\d+ passes:\\s*(.*)");

  private final ToolRunner shell;
  private final List<String> original;
  private final String help;

  private final ToolRuns<ToolRunner.Result> runs =
      new ToolRuns<>(result -> result.stdout().length());

  /**
   * Asks the tool which of its flags are passes.
   *
   * @throws ParseException if the pipeline is malformed
   */
  public PipelineTool(ToolRunner shell, List<String> words) throws InterruptedException {
    this.shell = shell;
    original = words;
    List<String> tool =
        words.stream()
            .takeWhile(word -> !word.startsWith("-") && !word.contains(TestCommand.PLACEHOLDER))
            .toList();
    help =
        shell
            .run(Stream.concat(tool.stream(), Stream.of("--help")).toList(), Duration.ofSeconds(20))
            .stdout();
    OptCommand.parse(words, help);
  }

  /** Takes a command apart; for no words, the one that the run began with. */
  public OptCommand read(List<String> words) {
    return OptCommand.parse(words.isEmpty() ? original : words, help);
  }

  /** What a command makes of a program, if it succeeds. */
  Optional<String> output(OptCommand command, Program program) {
    return Optional.of(run(command.printing().words(), program.source().bytes()))
        .filter(result -> result.succeeded() && !result.stdout().isBlank())
        .map(result -> result.stdout().stripTrailing() + "\n");
  }

  /** The command with its passes spelled out, if some of its flags stand for several. */
  Optional<OptCommand> expanded(OptCommand command) {
    String pipelines = help.substring(Math.max(0, help.indexOf("Pass Pipelines:")));
    boolean composite =
        help.contains("Pass Pipelines:")
            && command.pipeline().entries().stream()
                .anyMatch(entry -> pipelines.contains("      --" + entry.name() + " "));
    if (!composite) {
      return Optional.empty();
    }
    List<String> words = new ArrayList<>(command.printing().words());
    words.add("--dump-pass-pipeline");
    Matcher dump = DUMP.matcher(run(words, new byte[0]).stderr());
    try {
      return Optional.of(dump)
          .filter(Matcher::find)
          .map(found -> Pipeline.parse("", found.group(1)))
          .filter(spelled -> spelled.size() > command.pipeline().size())
          .map(command::spelledOut);
    } catch (ParseException notAPipeline) {
      return Optional.empty();
    }
  }

  private ToolRunner.Result run(List<String> words, byte[] text) {
    return runs.of(words, text, () -> shell.runOn(words, text, TIMEOUT));
  }
}
