package dev.irreduce.oracles.internal.triton;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A user's Python program that launches a kernel, made to launch the candidate in its place. */
public final class TritonHarness implements AutoCloseable {
  private static final Pattern PYTHON =
      Pattern.compile("\\s*(\\S*python[\\d.]*)\\s.*", Pattern.DOTALL);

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

  /**
   * One specialisation of a kernel that the harness compiled.
   *
   * @param key the name of its folder in Triton's dump
   * @param file its last stage that is MLIR
   */
  public record Kernel(String name, String key, Path file) {}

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
   * @param wanted a kernel's name, or the start of its key; may be empty if there is only one
   */
  public Kernel dump(String wanted) throws OracleException, InterruptedException {
    Path folder = sandbox.scratch("dump");
    Execution run =
        run(
            triton.call("triton_harness", List.of("dump", folder.toString(), "", command)),
            Calibration.EMPTY,
            sandbox);
    List<Kernel> all = kernelsIn(folder);
    List<Kernel> chosen =
        all.stream()
            .filter(kernel -> kernel.name().equals(wanted) || kernel.key().startsWith(wanted))
            .toList();
    if (chosen.size() == 1) {
      return chosen.get(0);
    }
    if (all.isEmpty()) {
      throw new OracleException("the harness compiled no Triton kernel.\n" + run.transcript());
    }
    throw new OracleException(
        (chosen.isEmpty()
                ? "the harness compiled no kernel '" + wanted + "'"
                : "the harness compiled several kernels or specialisations")
            + "; pick one by name or key with --kernel:"
            + all.stream()
                .map(
                    kernel ->
                        "\n  "
                            + kernel.key().substring(0, Math.min(8, kernel.key().length()))
                            + "  "
                            + kernel.name())
                .collect(joining()));
  }

  private static List<Kernel> kernelsIn(Path folder) throws OracleException {
    Map<String, Kernel> byKey = new TreeMap<>();
    try (Stream<Path> files = Files.exists(folder) ? Files.walk(folder, 2) : Stream.empty()) {
      for (Path file :
          files.filter(path -> path.toString().matches(".*\\.ttg?ir")).sorted().toList()) {
        String key = folder.relativize(file).getName(0).toString();
        byKey.putIfAbsent(
            key,
            new Kernel(String.valueOf(file.getFileName()).replaceAll("\\.ttg?ir$", ""), key, file));
      }
    } catch (IOException e) {
      throw new OracleException("cannot read Triton's dump: " + e.getMessage());
    }
    return List.copyOf(byKey.values());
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
    String file = kernel.key() + "/" + kernel.name() + (gpuIr ? ".ttgir" : ".ttir");
    Sandbox named = sandbox.naming(fileName);
    StringBuilder failures = new StringBuilder();
    for (Mechanism mechanism : mechanisms) {
      String way = mechanism.name().toLowerCase(Locale.ROOT);
      TestCommand test = triton.call("triton_harness", List.of("run", way, file, command));
      Execution run = run(test, Calibration.NONSENSE, named);
      boolean read =
          run.output().contains(SignatureReader.BINDING_REFUSAL)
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
                    + "; two canaries confirm it");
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
            + "\nPass ir_override=os.environ.get(\"ABLATION_TTGIR\") to the launch.");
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
