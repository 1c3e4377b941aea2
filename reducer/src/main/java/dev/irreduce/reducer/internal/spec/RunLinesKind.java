package dev.irreduce.reducer.internal.spec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.pipeline.RunLines;
import java.nio.file.Path;
import java.util.List;

/**
 * A test that is the input's own RUN lines. A reduction replaces it by the command that they give,
 * so no run folder stores it.
 *
 * @param reducesPasses whether that command's passes are reduced too
 */
@JsonTypeName("run-lines")
public record RunLinesKind(boolean reducesPasses) implements ProcessKind {
  /** The command that an input's lines give. */
  public static List<String> commandOf(Input input) {
    Path file = input.file().orElse(Path.of(input.source().name())).toAbsolutePath();
    return RunLines.commandOf(input.source(), requireNonNull(file.getParent()));
  }

  @Override
  public Started start(Context context) {
    throw new InputException("--run-lines goes with a reduction or a triage");
  }
}
