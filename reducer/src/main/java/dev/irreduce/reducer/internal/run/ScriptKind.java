package dev.irreduce.reducer.internal.run;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import java.util.List;

/** A test that is a script, which is looked for in the user's folder and then on {@code PATH}. */
@JsonTypeName("script")
public record ScriptKind(String script, List<String> arguments) implements ProcessKind {
  @Override
  public List<String> scriptWords() {
    return arguments;
  }

  @Override
  public Started start(Context context) {
    try {
      return Started.of(
          context, TestCommand.script(script, arguments, context.test().site().directory()));
    } catch (OracleException missing) {
      throw new InputException(String.valueOf(missing.getMessage()));
    }
  }
}
