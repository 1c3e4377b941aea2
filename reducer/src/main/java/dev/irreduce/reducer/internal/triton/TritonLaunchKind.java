package dev.irreduce.reducer.internal.triton;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import dev.irreduce.reducer.internal.spec.TestSpec;
import dev.irreduce.reducer.internal.triton.replay.ReplaySetup;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A test that needs no GPU: the interpreter runs a kernel's TTIR and its TTGIR, and they differ.
 *
 * @param launch the launch file. A run folder has a copy, so only a new run reads it
 */
@JsonTypeName("triton-launch")
public record TritonLaunchKind(String target, Path launch) implements ProcessKind {
  @Override
  public void validate(TestSpec test) {
    TritonCompileKind.requireTarget(Triton.targetName(target));
    InputErrors.require(
        test.targets().isEmpty()
            && !test.criteria().spellsOutRule()
            && test.reference().command() == null
            && test.conditions().all().isEmpty(),
        "--launch decides what the failure is; leave out --target, --match, --interesting,"
            + " --reference and --while");
  }

  @Override
  public Started start(Context context) throws IOException, OracleException, InterruptedException {
    return ReplaySetup.startWithoutGpu(context, Triton.targetName(target), launch);
  }
}
