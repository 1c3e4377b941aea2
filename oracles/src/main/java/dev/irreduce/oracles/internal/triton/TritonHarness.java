package dev.irreduce.oracles.internal.triton;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.failure.FailureSignature;
import dev.irreduce.oracles.internal.failure.SignatureReader;
import dev.irreduce.oracles.internal.oracle.Calibration;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.oracles.internal.oracle.TestRunner;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.triton.KernelDump.Kernel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A user's Python program that launches a kernel, made to launch the candidate in its place. */
public final class TritonHarness implements AutoCloseable {
  private static final Pattern PYTHON =
      Pattern.compile("\\s*(\\S*python[\\d.]*)\\s.*", Pattern.DOTALL);

  private static final String FRESH = "reduce: the binary was built from the override";
  private static final String STALE = "reduce: the binary was not built from the override";

  private final Sandbox sandbox;
  private final Triton triton;
  private final String command;
  private final OracleSettings settings;

  /** How a candidate gets into Triton's compiler. */
  public enum Mechanism {
    /**
     * The harness passes {@code ABLATION_TTGIR}, or its {@code {}} argument, as {@code
     * ir_override}.
     */
    IR_OVERRIDE,
    /** {@code TRITON_OVERRIDE_DIR}, which needs no change to the harness. */
    DIRECTORY
  }

  private TritonHarness(Sandbox sandbox, Triton triton, String command, OracleSettings settings) {
    this.sandbox = sandbox;
    this.triton = triton;
    this.command = command;
    this.settings = settings;
  }

  /** Prepares to run a shell command. A plain {@code python ...} is forked from the server. */
  public static TritonHarness start(Sandbox sandbox, String command, OracleSettings settings)
      throws OracleException, InterruptedException {
    Matcher python = PYTHON.matcher(command);
    return new TritonHarness(
        sandbox,
        python.matches()
            ? Triton.start(sandbox, python.group(1), "triton,torch?")
            : Triton.start(sandbox, Triton.interpreter(), ""),
        command,
        settings);
  }

  /**
   * Runs the harness as it is and finds the kernel to reduce.
   *
   * @param wanted a kernel's name, or the start of its key; empty for the only one, or the one that
   *     fails to compile
   */
  public Kernel dump(String wanted) throws OracleException, InterruptedException {
    Path folder = sandbox.scratch("dump");
    Execution run =
        run(
            triton.call("triton_harness", List.of("dump", folder.toString(), "", command)),
            Calibration.EMPTY,
            sandbox);
    try {
      return new KernelDump(folder, sandbox.scratch("cache"), run.status() != 0)
          .choose(wanted, run.transcript());
    } catch (IOException e) {
      throw new OracleException("cannot read Triton's dump: " + e.getMessage());
    }
  }

  /**
   * The test that launches a candidate, by the first of these mechanisms that provably works.
   *
   * @throws OracleException if the harness would run its own kernel whatever the candidate is
   */
  public TestCommand override(
      Kernel kernel, String fileName, byte[] input, List<Mechanism> mechanisms)
      throws OracleException, InterruptedException {
    boolean gpuIr = Triton.isGpuIr(fileName, new String(input, ISO_8859_1));
    if (kernel.file().toString().endsWith(".ttir") && gpuIr && kernel.failed()) {
      throw new OracleException(
          "the harness fails to compile kernel "
              + kernel.name()
              + ", and a TTGIR would not replace what fails. Name no input, so that its TTIR is"
              + " reduced");
    }
    if (kernel.configurations() > 1) {
      settings
          .notes()
          .accept(
              "kernel %s is compiled in %d configurations, and each of them is given the candidate"
                  .formatted(kernel.name(), kernel.configurations()));
    }
    String file = kernel.key() + "/" + kernel.name() + (gpuIr ? ".ttgir" : ".ttir");
    Sandbox named = sandbox.naming(fileName);
    StringBuilder failures = new StringBuilder();
    for (Mechanism mechanism : mechanisms) {
      String way = mechanism.name().toLowerCase(Locale.ROOT);
      TestCommand test = triton.call("triton_harness", List.of("run", way, file, command));
      Execution run = run(test, Calibration.NONSENSE, named);
      boolean read =
          run.output().contains("Parse MLIR file failed")
              || SignatureReader.of(run).filter(FailureSignature::atInput).isPresent();
      if (read) {
        run =
            run(
                triton.call("triton_harness", List.of("canary", way, file, command)),
                Submission.probe(input),
                named);
      }
      if (read && !run.output().contains(STALE)) {
        settings
            .notes()
            .accept(
                "kernel "
                    + kernel.name()
                    + " is overridden through "
                    + way
                    + (run.output().contains(FRESH)
                        ? "; two canaries confirm it"
                        : "; it reads the override, but compiles no binary to check"));
        return test.shownAs(
            "--triton-harness "
                + ShellWords.quote(command)
                + " --triton-override "
                + way.replace('_', '-'));
      }
      failures
          .append("\nThrough ")
          .append(way)
          .append(
              read
                  ? ", the binary did not come from the override:\n"
                  : ", text that does not parse went unnoticed:\n")
          .append(run.transcript());
    }
    throw new OracleException(
        "the harness does not run the candidate."
            + failures
            + "\n"
            + "Let the harness keep TRITON_KERNEL_OVERRIDE and TRITON_OVERRIDE_DIR as they are. Or,"
            + " on NVIDIA only, pass ir_override=os.environ.get(\"ABLATION_TTGIR\") to the"
            + " launch.");
  }

  private Execution run(TestCommand test, Submission candidate, Sandbox where)
      throws InterruptedException {
    return TestRunner.of(where, test, settings).run(candidate);
  }

  @Override
  public void close() {
    triton.close();
  }
}
