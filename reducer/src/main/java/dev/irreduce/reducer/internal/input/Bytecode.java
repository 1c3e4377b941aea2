package dev.irreduce.reducer.internal.input;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Has an opt tool print MLIR bytecode as text.
 *
 * @param opt the tool that the user named
 * @param command the user's test, which may start with such a tool
 */
public record Bytecode(@Nullable String opt, @Nullable List<String> command) {
  private static final String MAGIC = "ML\u00efR";

  public static boolean isIn(Source source) {
    return source.raw().startsWith(MAGIC);
  }

  Source print(Source source, Consumer<String> notes) throws IOException, InterruptedException {
    try (Sandbox sandbox =
        Sandbox.open(SandboxOptions.local(SandboxOptions.temporary(), false), "input.mlirbc")) {
      OptTool tool =
          tool(sandbox)
              .orElseThrow(
                  () ->
                      new InputException(
                          source.name()
                              + ": is MLIR bytecode; add --opt TOOL, naming an opt tool that can"
                              + " print it as text"));
      Path text = tool.disassemble(source.bytes());
      InputLimits.requireSize(source.name() + " as text", Files.size(text));
      notes.accept("printed this bytecode as text with " + tool.name());
      return source.withRaw(Source.read(text).raw());
    } catch (OracleException e) {
      throw new InputException(source.name() + ": is MLIR bytecode; " + e.getMessage());
    }
  }

  private Optional<OptTool> tool(Sandbox sandbox) throws OracleException {
    if (opt != null) {
      return Optional.of(Triton.optTool(opt, sandbox));
    }
    return command == null
        ? Optional.empty()
        : OptTool.of(TestCommand.command(command, Optional.empty()), sandbox);
  }
}
