package dev.irreduce.reducer.internal.run;

import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.Rate;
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

/** The rig of an oracle in this process. It starts no process, unless an opt tool is named. */
final class JavaOracleProvider implements OracleProvider {
  /** A flaky failure may take some runs to show at all. */
  private static final int FIRST_TRIES = 20;

  private final Oracle oracle;
  private final Input input;
  private final BooleanSupplier cancelled;
  private final List<Plugin> plugins;
  private final @Nullable Sandbox bench;
  private final Optional<OptTool> opt;
  private final AtomicInteger calls = new AtomicInteger();

  JavaOracleProvider(Job job, Oracle oracle, Input input) throws IOException, InterruptedException {
    Settings settings = job.settings;
    cancelled = job.cancelled;
    this.oracle = oracle;
    this.input = input;
    plugins = settings.arguments.isEmpty() ? List.of() : settings.plugins;
    bench =
        settings.opt == null
            ? null
            : Sandbox.open(
                SandboxOptions.local(SandboxOptions.temporary(), false), input.fileName());
    try {
      opt = bench == null ? Optional.empty() : settings.namedOpt(bench);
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
  public Calibrated calibrate(Program program, @Nullable Recording recording)
      throws OracleException, InterruptedException {
    for (int run = 1; ; run++) {
      Outcome outcome = ask(oracle, Submission.probe(program.source().bytes()));
      if (outcome.holds()) {
        return new Counted(outcome, new Rate(1, run));
      }
      if (run == FIRST_TRIES || outcome.verdict() != Verdict.DISAPPEARS) {
        throw new OracleException(
            "the input does not show the failure: the oracle's verdict is "
                + Text.label(outcome.verdict())
                + (outcome.signature().isEmpty() ? "" : " (" + outcome.signature() + ")"));
      }
    }
  }

  /**
   * An oracle that cannot throw {@link InterruptedException} may answer anything when it is
   * interrupted.
   */
  private Outcome ask(Oracle how, Candidate candidate) throws InterruptedException {
    checkInterrupt();
    calls.incrementAndGet();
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

  /** On the command line the oracle is a plugin's, so a change to a plugin is one to the oracle. */
  @Override
  public RunHeader.Test describe() throws IOException {
    Map<String, String> jars = new HashMap<>();
    for (Plugin plugin : plugins) {
      Optional<Path> jar = Plugins.jarOf(plugin);
      if (jar.isPresent()) {
        jars.put(jar.orElseThrow().toString(), ResumeChecks.hashOfAll(jar.orElseThrow()));
      }
    }
    return new RunHeader.Test("an oracle in Java", List.of(), "", Path.of(""), "", jars);
  }

  @Override
  public int calls() {
    return calls.get() + (bench == null ? 0 : bench.calls());
  }

  @Override
  public void close() {
    Optional.ofNullable(bench).ifPresent(Sandbox::close);
  }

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
