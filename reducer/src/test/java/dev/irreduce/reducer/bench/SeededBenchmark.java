package dev.irreduce.reducer.bench;

import dev.irreduce.oracles.Diagnostic;
import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.oracle.CallLimits;
import dev.irreduce.oracles.internal.oracle.CommandOracle;
import dev.irreduce.oracles.internal.oracle.Criteria;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.learn.Learner;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.SearchOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/**
 * Picks one to four ops of a valid program and reduces while it stays valid and they stay in it.
 * Like most scripts, the oracle does not tell the search why it said no.
 *
 * <p>Arguments: SHARED-FOLDER SEED facts|no-facts GROUP=RUNS...
 */
public final class SeededBenchmark {
  private static final int LEAST_OPS = 30;

  private final FactTable facts;
  private final Random random;
  private final List<Run> runs = new ArrayList<>();
  private final Map<String, int[]> invalidByPass = new TreeMap<>();
  private int cutCalls;
  private int validCutCalls;

  private record Run(int before, int after, int picked, int calls, int candidates, int valid) {}

  private SeededBenchmark(FactTable facts, long seed) {
    this.facts = facts;
    random = new Random(seed);
  }

  public static void main(String[] arguments) throws Exception {
    Inputs inputs = new Inputs(Path.of(arguments[0]));
    Table table =
        new Table(
            "group",
            "runs",
            "valid in the cut",
            "valid overall",
            "ops removed",
            "ops left per picked op",
            "calls");
    List<SeededBenchmark> all = new ArrayList<>();
    for (String request : List.of(arguments).subList(3, arguments.length)) {
      String[] parts = request.split("=", 2);
      SeededBenchmark benchmark =
          new SeededBenchmark(
              arguments[2].equals("facts") ? FactTable.bundled() : FactTable.none(),
              Long.parseLong(arguments[1]));
      benchmark.measure(inputs.group(parts[0]), Integer.parseInt(parts[1]));
      addRow(table, parts[0], List.of(benchmark));
      all.add(benchmark);
      benchmark.invalidByPass.forEach(
          (pass, counts) ->
              System.err.printf("%s %s: %d of %d invalid%n", parts[0], pass, counts[0], counts[1]));
    }
    addRow(table, "all", all);
    System.out.print(table);
  }

  private static void addRow(Table table, String name, List<SeededBenchmark> parts) {
    List<Run> runs = parts.stream().flatMap(part -> part.runs.stream()).toList();
    table.add(
        name,
        runs.size(),
        percent(
            parts.stream().mapToInt(part -> part.validCutCalls).sum()
                / (double) parts.stream().mapToInt(part -> part.cutCalls).sum()),
        percent(
            runs.stream().mapToInt(Run::valid).sum()
                / (double) runs.stream().mapToInt(Run::candidates).sum()),
        percent(
            runs.stream()
                .mapToDouble(run -> 1 - run.after() / (double) run.before())
                .average()
                .orElseThrow()),
        String.format(
            Locale.ROOT,
            "%.1f",
            geometricMean(runs.stream().mapToDouble(run -> run.after() / (double) run.picked()))),
        Math.round(geometricMean(runs.stream().mapToDouble(Run::calls))));
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  private static double geometricMean(DoubleStream values) {
    return Math.exp(values.map(Math::log).average().orElseThrow());
  }

  private void measure(List<Inputs.Sample> samples, int count) throws Exception {
    List<Inputs.Sample> pool = new ArrayList<>(samples);
    while (runs.size() < count) {
      Inputs.Sample sample = pool.get(random.nextInt(pool.size()));
      if (!reduce(sample)) {
        pool.remove(sample);
      }
    }
  }

  /** Returns false if the sample is too small or not valid. */
  private boolean reduce(Inputs.Sample sample) throws Exception {
    Program original = Program.read(Source.read(sample.file()), FactTable.bundled());
    List<Op> choices =
        original.ops().stream()
            .filter(
                op -> !op.has(Trait.TERMINATOR) && op.symbol().isEmpty() && !op.has(Trait.MODULE))
            .toList();
    if (choices.size() < LEAST_OPS || !original.faults().isEmpty()) {
      return false;
    }
    // A location marks each picked op, as any op of any dialect can have one.
    Map<String, String> picked = new HashMap<>();
    List<Change> marks = new ArrayList<>();
    random
        .ints(1 + random.nextInt(4), 0, choices.size())
        .distinct()
        .mapToObj(choices::get)
        .forEach(
            op -> {
              String mark = "loc(\"picked " + picked.size() + "\")";
              picked.put(mark, op.name().substring(op.name().lastIndexOf('.') + 1));
              marks.add(
                  Change.replace(
                      new Span(op.tokens().end(op.body().to() - 1), op.span().end()), " " + mark));
            });
    Program input =
        Learner.taught(Program.read(Rewriter.apply(original, marks).orElseThrow().source(), facts));
    try (Sandbox bench =
        Sandbox.open(
            SandboxOptions.local(Path.of(System.getProperty("java.io.tmpdir")), false),
            "input.mlir")) {
      Oracle verifier =
          sample.verifier().isEmpty()
              ? Oracle.of(OwnChecker.against(original))
              : CommandOracle.calibrate(
                  bench,
                  TestCommand.command(sample.verifier(), Optional.empty()),
                  input.source().bytes(),
                  OracleSettings.of(
                      new Criteria(Interesting.EXIT_ZERO, null, null, null),
                      CallLimits.NONE,
                      note -> {}));
      search(input, verifier, picked, sample.file());
      return true;
    } catch (OracleException invalid) {
      return false;
    }
  }

  private void search(Program input, Oracle verifier, Map<String, String> picked, Path file) {
    List<Outcome> verified = new ArrayList<>();
    List<Outcome> candidates = new ArrayList<>();
    Oracle oracle =
        candidate -> {
          verified.add(verifier.judge(candidate));
          long present =
              Program.read(Source.of("", candidate.bytes()), FactTable.bundled()).ops().stream()
                  .filter(
                      op -> op.location().map(picked::get).filter(op.name()::endsWith).isPresent())
                  .count();
          return Outcome.of(
              verified.get(verified.size() - 1).holds() && present == picked.size()
                  ? Verdict.SURVIVES
                  : Verdict.DISAPPEARS,
              "");
        };
    Journal journal = new Journal();
    journal.listen(
        (attempt, proposal) -> {
          Outcome outcome = verified.get(attempt.call() - 1);
          if (attempt.tag() == Tag.OBSERVE) {
            return;
          }
          candidates.add(outcome);
          int[] counts = invalidByPass.computeIfAbsent(attempt.pass(), pass -> new int[2]);
          counts[0] += outcome.holds() ? 0 : 1;
          counts[1]++;
          cutCalls += attempt.pass().equals("cut") ? 1 : 0;
          validCutCalls += attempt.pass().equals("cut") && outcome.holds() ? 1 : 0;
          if (!outcome.holds() && Boolean.getBoolean("explain")) {
            System.err.println(
                "INVALID "
                    + attempt.pass()
                    + " | "
                    + attempt.hypothesis()
                    + " | "
                    + file.getFileName()
                    + " | "
                    + outcome.diagnostics().stream()
                        .findFirst()
                        .map(Diagnostic::message)
                        .orElse(""));
          }
        });
    Search.Result result =
        new Search(input, oracle, Outcome.of(Verdict.SURVIVES, ""), journal, SearchOptions.DEFAULT)
            .run();
    result.warnings().forEach(warning -> System.err.println(file + ": " + warning));
    runs.add(
        new Run(
            input.ops().size(),
            result.program().ops().size(),
            picked.size(),
            verified.size(),
            candidates.size(),
            (int) candidates.stream().filter(Outcome::holds).count()));
    if (Boolean.getBoolean("explain")) {
      System.err.println("RUN " + file.getFileName() + " " + runs.get(runs.size() - 1));
    }
  }
}
