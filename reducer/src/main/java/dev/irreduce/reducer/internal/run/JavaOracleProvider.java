package dev.irreduce.reducer.internal.run;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.CalibratedOracle;
import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Failure;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.Rate;
import dev.irreduce.oracles.internal.oracle.RetryPolicy;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.Plugin;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.spec.JavaKind;
import dev.irreduce.reducer.internal.spec.TestOracles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Provides an oracle that is Java code. Only an opt tool or a control starts a process. */
final class JavaOracleProvider implements OracleProvider {
  private final Oracle oracle;
  private final Input input;
  private final BooleanSupplier cancelled;
  private final List<Plugin> plugins;
  private final @Nullable Sandbox sandbox;
  private final Optional<OptTool> opt;
  private final AtomicInteger calls = new AtomicInteger();
  private final AtomicInteger callsOfJob;

  JavaOracleProvider(Job job, JavaKind kind, Input input) throws IOException, InterruptedException {
    cancelled = job.cancelled;
    callsOfJob = job.callsInJava;
    this.input = input;
    oracle =
        kind.pluginOracle().isEmpty()
            ? requireNonNull(job.parts.oracle())
            : job.parts.plugins().stream()
                .flatMap(plugin -> plugin.oracle(kind.pluginOracle(), kind.arguments()).stream())
                .findFirst()
                .orElseThrow(
                    () ->
                        new InputException(
                            "no --plugin has an oracle called '" + kind.pluginOracle() + "'"));
    // A command line can name no other oracle in Java than a plugin's.
    boolean ofPlugin = !kind.pluginOracle().isEmpty() || !job.invocation.arguments().isEmpty();
    plugins = ofPlugin ? job.parts.plugins() : List.of();
    boolean runsControls = !job.spec.controls().mustPass().isEmpty();
    SandboxOptions options =
        runsControls
            ? job.spec
                .test()
                .site()
                .options(job.spec.capacity().jobs(), job.spec.outputs().runDir())
            : SandboxOptions.local(SandboxOptions.temporary(), false);
    sandbox =
        runsControls || job.spec.tuning().opt() != null
            ? Sandbox.open(options, input.fileName())
            : null;
    try {
      opt = sandbox == null ? Optional.empty() : job.namedOpt(sandbox);
    } catch (InputException missing) {
      close();
      throw missing;
    }
  }

  @Override
  public Input input() {
    return input;
  }

  @Override
  public Optional<OptTool> opt() {
    return opt;
  }

  @Override
  public TestOracles calibrate(Program program, Recording recording)
      throws OracleException, InterruptedException {
    for (int run = 1; ; run++) {
      Outcome outcome = ask(oracle, Submission.probe(program.source().bytes()));
      if (outcome.holds()) {
        return new TestOracles(new Counted(outcome, new Rate(1, run)), List.of(), List.of());
      }
      if (run == RetryPolicy.FLAKY_SAMPLES || outcome.verdict() != Verdict.DISAPPEARS) {
        throw new OracleException(
            "the input does not show the failure: the oracle's verdict is "
                + Text.label(outcome.verdict())
                + (outcome.signature().isEmpty() ? "" : " (" + outcome.signature() + ")"));
      }
    }
  }

  /**
   * Asks the oracle, and discards its answer if the call was interrupted, as it may then be
   * anything.
   */
  private Outcome ask(Oracle how, Candidate candidate) throws InterruptedException {
    checkInterrupt();
    calls.incrementAndGet();
    callsOfJob.incrementAndGet();
    Outcome outcome;
    try {
      outcome = how.judge(candidate);
    } catch (RuntimeException e) {
      checkInterrupt();
      throw e;
    }
    checkInterrupt();
    return outcome;
  }

  private void checkInterrupt() throws InterruptedException {
    if (Thread.interrupted() || cancelled.getAsBoolean()) {
      throw new InterruptedException();
    }
  }

  /** A plugin's oracle is described by the hashes of the plugins, so that a change is noticed. */
  @Override
  public RunHeader.Test describe() throws IOException {
    Map<String, String> jars = new HashMap<>();
    for (Plugin plugin : plugins) {
      Optional<Path> jar = Plugins.jarOf(plugin);
      if (jar.isPresent()) {
        jars.put(jar.orElseThrow().toString(), ResumeChecks.hashOfAll(jar.orElseThrow()));
      }
    }
    return new RunHeader.Test("an oracle in Java", List.of(), "", Path.of(""), "", jars, List.of());
  }

  @Override
  public Sandbox sandbox() {
    return requireNonNull(sandbox);
  }

  @Override
  public int calls() {
    return calls.get() + (sandbox == null ? 0 : sandbox.calls());
  }

  @Override
  public void close() {
    Optional.ofNullable(sandbox).ifPresent(Sandbox::close);
  }

  /** The user's oracle, with its calls counted and checked for interrupts. */
  private final class Counted implements Calibrated {
    private final Outcome baseline;
    private final Rate rate;

    Counted(Outcome baseline, Rate rate) {
      this.baseline = baseline;
      this.rate = rate;
    }

    @Override
    public Outcome baseline() {
      return baseline;
    }

    @Override
    public Rate rate() {
      return rate;
    }

    @Override
    public String rule() {
      return baseline.signature();
    }

    @Override
    public Optional<Failure> failure() {
      return oracle instanceof CalibratedOracle open ? open.failure() : Optional.empty();
    }

    @Override
    public boolean passesOnEmptyModule() {
      return false;
    }

    @Override
    public Set<Tag> tags() {
      return oracle.tags();
    }

    @Override
    public Outcome judge(Candidate candidate) throws InterruptedException {
      return ask(oracle, candidate);
    }

    @Override
    public Outcome confirm(Candidate candidate) throws InterruptedException {
      return ask(oracle::confirm, candidate);
    }
  }
}
