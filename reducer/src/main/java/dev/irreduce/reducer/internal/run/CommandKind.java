package dev.irreduce.reducer.internal.run;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.process.Programs;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import dev.irreduce.reducer.internal.spec.TestSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A test that is a command line. */
@JsonTypeName("command")
public record CommandKind(List<String> words) implements ProcessKind {
  @Override
  public Optional<List<String>> commandLine() {
    return Optional.of(words);
  }

  @Override
  public boolean isOnlyACompiler(TestSpec test) {
    return !words.isEmpty()
        && Programs.find(words.get(0), test.site().directory())
            .filter(program -> Programs.isOptTool(program) && Programs.isBinary(program))
            .isPresent();
  }

  @Override
  public Started start(Context context) {
    try {
      Optional<Path> file = context.input().flatMap(Input::file);
      return Started.of(
          context, TestCommand.command(words, file, context.test().site().directory()));
    } catch (OracleException missing) {
      throw new InputException(String.valueOf(missing.getMessage()));
    }
  }
}
