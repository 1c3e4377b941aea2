package dev.irreduce.reducer.internal.triton;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.triton.KernelDump;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.oracles.internal.triton.TritonHarness;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import dev.irreduce.reducer.internal.spec.TestSpec;
import dev.irreduce.reducer.internal.triton.replay.ReplaySetup;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A test that is the user's harness, with its kernel replaced by the candidate.
 *
 * @param kernel the one to replace, or empty if the harness or the input has only one
 * @param mechanisms the ways to replace it, in the order to try them
 */
@JsonTypeName("triton-harness")
public record TritonHarnessKind(
    String command, String kernel, List<TritonHarness.Mechanism> mechanisms)
    implements ProcessKind {
  @Override
  public void validate(TestSpec test) {
    InputErrors.require(
        test.targets().isEmpty(),
        "--target does not go with --triton-harness, which compiles for its own GPU");
  }

  @Override
  public boolean launchesKernel() {
    return true;
  }

  @Override
  public List<String> scriptWords() {
    return List.of(command);
  }

  /** If the harness shows a miscompile, the test is a replay of that launch. */
  @Override
  public Started start(Context context) throws OracleException, InterruptedException, IOException {
    Optional<Started> replay = ReplaySetup.start(context, command, kernel, mechanisms.size() == 1);
    return replay.isPresent() ? replay.orElseThrow() : startHarness(context);
  }

  /** Without an input, the kernel that the harness compiles serves as one. */
  private Started startHarness(Context context)
      throws OracleException, InterruptedException, IOException {
    Sandbox sandbox =
        context.sandbox().naming(context.input().map(Input::fileName).orElse("kernel.ttgir"));
    TritonHarness harness =
        TritonHarness.start(
            sandbox,
            command,
            OracleSettings.of(context.test().criteria(), context.test().limits(), context.notes()));
    try {
      List<Op> named =
          context
              .input()
              .map(
                  given -> TritonCompileKind.kernels(Program.read(given.source(), context.facts())))
              .orElse(List.of());
      KernelDump.Kernel dumped =
          harness.dump(
              kernel.isEmpty() && named.size() == 1 ? named.get(0).symbol().orElseThrow() : kernel);
      Input input =
          context.input().isPresent()
              ? context.input().orElseThrow()
              : new Input(
                  Source.of(
                      String.valueOf(dumped.file().getFileName()),
                      Files.readAllBytes(dumped.file())),
                  Optional.empty());
      TestCommand test =
          harness.override(dumped, input.fileName(), input.source().bytes(), mechanisms);
      return new Started(
          input,
          TritonCompileKind.findsItsOwnFailure(context.test()) ? Triton.cleanAtZero(test) : test,
          Map.of(),
          Triton.versions(sandbox),
          harness::close);
    } catch (OracleException | InterruptedException | IOException e) {
      harness.close();
      throw e;
    }
  }
}
