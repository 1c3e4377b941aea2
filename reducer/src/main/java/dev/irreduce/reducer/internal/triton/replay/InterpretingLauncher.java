package dev.irreduce.reducer.internal.triton.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.eval.Machine;
import dev.irreduce.reducer.internal.triton.eval.KernelLaunch;
import dev.irreduce.reducer.internal.triton.eval.KernelRun;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Takes the place of a GPU: it compiles a kernel to TTGIR, and runs that in the interpreter. It
 * finds the faults of Triton's own passes, but not those of layouts, of LLVM or of ptxas.
 */
record InterpretingLauncher(Launcher compiler) implements Launcher {
  /** A pass can make a loop endless, and this ends it within seconds. */
  private static final KernelRun.Settings SETTINGS =
      KernelRun.Settings.DEFAULT.withLimits(
          new Machine.Limits(50_000_000, Machine.Limits.DEFAULT.bytes()));

  @Override
  public Launched launch(Program kernel, KernelLaunch launch, Duration patience)
      throws InterruptedException {
    Program lowered =
        lower(kernel, launch.options(), Integer.MAX_VALUE)
            .map(text -> Program.parse("ttgir", text))
            .orElse(null);
    if (lowered == null) {
      return new Launched(End.REFUSED, "Triton does not compile it to TTGIR", Map.of());
    }
    Subject ttgir = new Subject(lowered, launch, KernelRun.of(lowered, launch, SETTINGS));
    if (ttgir.expected().judges()) {
      return new Launched(End.INTERPRETED, "", ttgir.expected().storages());
    }
    End end = ttgir.expected().isUndefined() ? End.UNDEFINED : End.REFUSED;
    return new Launched(end, "in its TTGIR, " + ttgir.obstacle().message(), Map.of());
  }

  @Override
  public List<String> passes(Program kernel, JsonNode options) throws InterruptedException {
    return compiler.passes(kernel, options);
  }

  @Override
  public Optional<String> lower(Program kernel, JsonNode options, int passes)
      throws InterruptedException {
    return compiler.lower(kernel, options, passes);
  }

  /**
   * Finds out how a launch is miscompiled, and keeps only one program of it if that is enough.
   *
   * @throws OracleException if it is not miscompiled, or if that cannot be told
   */
  Diagnosis.Found diagnose(Program kernel, KernelLaunch launch, CapturedLaunch.Script script)
      throws IOException, OracleException, InterruptedException {
    Subject all = Subject.of(kernel, launch);
    if (!all.expected().judges()) {
      throw new OracleException(
          (all.expected().isUndefined()
                  ? "the fault lies in the kernel: "
                  : "the interpreter cannot judge the kernel: ")
              + all.obstacle());
    }
    Trial seen = all.tryOn(this);
    if (seen.symptom().isEmpty()) {
      throw new OracleException(
          (seen.agrees()
                  ? "the kernel's TTGIR computes the same as its TTIR. The interpreter cannot see a"
                      + " fault in layouts, in LLVM or in ptxas"
                  : "whether the kernel is miscompiled cannot be told: " + seen.detail())
              + ". On a GPU, try --triton-harness.");
    }
    Symptom symptom = seen.symptom().orElseThrow();
    int program = seen.mismatch().flatMap(wrong -> wrong.programs().stream().findFirst()).orElse(0);
    Subject one = OneProgram.of(kernel, launch, program);
    boolean enough = one.expected().judges() && one.tryOn(this).shows(symptom);
    return Diagnosis.explain(enough ? one : all, symptom, script, this);
  }
}
