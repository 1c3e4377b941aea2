package dev.irreduce.reducer.internal.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.pipeline.OptCommand;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import dev.irreduce.reducer.internal.spec.TestSpec;
import dev.irreduce.reducer.internal.triton.TritonCompileKind;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A test that is an opt command whose passes are reduced too.
 *
 * @param words may lack the tool and the passes until {@link #completed} has added them
 */
@JsonTypeName("pipeline")
public record PipelineKind(List<String> words) implements ProcessKind {
  @Override
  public void validate(TestSpec test) {
    InputErrors.require(
        test.reference().command() == null && test.targets().isEmpty(),
        "reduce pipeline runs an opt tool itself, so it takes no --reference or --target");
  }

  @Override
  public Optional<List<String>> commandLine() {
    return Optional.of(words).filter(all -> !all.isEmpty());
  }

  @Override
  public boolean isOnlyACompiler(TestSpec test) {
    return new CommandKind(words).isOnlyACompiler(test);
  }

  @Override
  public boolean replaysLogs() {
    return true;
  }

  @Override
  public Started start(Context context) {
    return new CommandKind(words).start(context);
  }

  /**
   * The same, with the {@code --opt} tool if it has none, and the input's passes if it has none.
   */
  PipelineKind completed(@Nullable String tool, List<String> passes, Input input) {
    String name = input.file().map(Path::toString).orElse(input.source().name());
    if (words.isEmpty() && (tool == null || tool.equals(Triton.OPT))) {
      throw new InputException(
          passes.isEmpty()
              ? "no test given: add --oracle SCRIPT, or -- COMMAND"
                  + (input.source().raw().contains("RUN:")
                      ? ", or --run-lines to run the file's own RUN line"
                      : "")
                  + ". See 'reduce --help'."
              : name
                  + ": "
                  + TritonCompileKind.insteadOfAnOptTool(input.source())
                      .orElse("replaying its passes needs the tool that has them: --opt TOOL"));
    }
    List<String> given =
        (words.isEmpty() ? List.of(requireNonNull(tool)) : words)
            .stream().filter(word -> !word.matches("--?run-reproducer")).toList();
    InputErrors.require(!given.isEmpty(), "no command after --");
    InputErrors.require(
        !TestCommand.isShell(given.get(0)) || !given.contains("-c"),
        "reduce pipeline must see the passes as the tool's own arguments, not inside a shell"
            + " command");
    if (OptCommand.parse(given, "").pipeline().size() > 0) {
      return new PipelineKind(given);
    }
    InputErrors.require(
        !passes.isEmpty(),
        name
            + ": names no passes to run, and neither does the command; add them, as in: -- "
            + given.get(0)
            + " --cse --sroa. If the tool has a pipeline of its own, reduce cannot see its passes;"
            + " leave out the word 'pipeline' to reduce the IR alone");
    return new PipelineKind(Stream.concat(given.stream(), passes.stream()).toList());
  }
}
