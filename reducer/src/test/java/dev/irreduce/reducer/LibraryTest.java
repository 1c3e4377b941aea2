package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Change;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.Span;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reductions with nothing but the public packages. */
class LibraryTest {
  private record NamedPass(String name, Function<Program, List<Edit>> edits) implements Pass {
    @Override
    public List<Edit> propose(Program program) {
      return edits.apply(program);
    }
  }

  private static final class Log implements Listener {
    final List<Integer> starts = new ArrayList<>();
    final List<Attempt> attempts = new ArrayList<>();
    final List<Program> gains = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();

    @Override
    public void started(int ops, int bytes, int calls) {
      starts.add(ops);
    }

    @Override
    public void attempted(Attempt attempt) {
      attempts.add(attempt);
    }

    @Override
    public void improved(Program best) {
      gains.add(best);
    }

    @Override
    public void warning(String message) {
      warnings.add(message);
    }
  }

  private final Log log = new Log();

  @Test
  void aPassGainsWhatTheBuiltInEditsCannot() throws Exception {
    Program input = Program.parse("a.mlir", "my.first\nmy.fused_add\nmy.last\n");
    Reducer plain = Reducer.using(Oracle.of(ir -> ir.matches("(?s).*my\\.(fused_)?add.*")));
    Pass unfuse =
        new NamedPass(
            "unfuse",
            program ->
                program.ops().stream()
                    .filter(op -> op.name().equals("my.fused_add"))
                    .map(
                        op ->
                            Edit.of(
                                "fusion does not matter", Tag.RELAX, Change.replace(op, "my.add")))
                    .toList());

    Reduction result = plain.withPass(unfuse).withListener(log).reduce(input);

    assertThat(result.program().opCounts()).containsOnlyKeys("my.add");
    assertThat(result.tag()).isEqualTo(Tag.RELAX);
    assertThat(log.attempts)
        .filteredOn(attempt -> attempt.kept() && attempt.pass().equals("unfuse"))
        .extracting(Attempt::hypothesis)
        .containsExactly("fusion does not matter");
    assertThat(plain.reduce(input).program().opCounts()).containsOnlyKeys("my.fused_add");
  }

  @Test
  void aPassThatThrowsGivesOneWarningAndCostsNothingElse() throws Exception {
    Pass broken =
        new NamedPass(
            "broken",
            program -> {
              throw new IllegalStateException("out of ideas");
            });
    Reduction result = Example.REDUCER.withPass(broken).withListener(log).reduce(Example.program());
    assertThat(log.warnings).singleElement().asString().contains("broken", "out of ideas");
    assertThat(result.program().text())
        .isEqualTo(Example.REDUCER.reduce(Example.program()).program().text());
  }

  @Test
  void aPassThatOnlyAddsTextCannotKeepARunGoing() throws Exception {
    Pass grow =
        new NamedPass(
            "grow",
            program ->
                List.of(Edit.of("more", Tag.PRESERVE, Change.replace(new Span(0, 0), "my.op\n"))));
    Reduction result = Example.REDUCER.withPass(grow).reduce(Example.program());
    assertThat(result.ending()).isEqualTo(Ending.FIXPOINT);
    assertThat(result.program().text()).doesNotContain("my.op");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cut", "two words", ""})
  void aPassNeedsAPlainNameOfItsOwn(String name) {
    assertThatThrownBy(() -> Example.REDUCER.withPass(new NamedPass(name, program -> List.of())))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("'" + name + "'");
  }

  @Test
  void aListenerHearsTheStartEachAttemptAndEachGain() throws Exception {
    Reduction result = Example.REDUCER.withListener(log).reduce(Example.program());
    assertThat(log.starts).containsExactly(Example.program().ops().size());
    assertThat(log.attempts)
        .extracting(Attempt::call)
        .isSorted()
        .doesNotHaveDuplicates()
        .startsWith(1);
    assertThat(log.attempts.stream().filter(Attempt::kept).map(Attempt::bytes))
        .containsExactlyElementsOf(log.gains.stream().map(gain -> gain.bytes().length).toList());
    assertThat(log.gains)
        .extracting(Program::text)
        .allMatch(Example.FAILS)
        .endsWith(result.program().text());
    assertThat(log.warnings).isEmpty();
  }

  @Test
  void whatAListenerThrowsReachesTheCaller() {
    RuntimeException fault = new IllegalStateException("enough");
    Reducer reducer =
        Example.REDUCER.withListener(
            Example.onGain(
                () -> {
                  throw fault;
                }));
    assertThatThrownBy(() -> reducer.reduce(Example.program())).isSameAs(fault);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void whatAnOracleThrowsReachesTheCaller(int jobs) {
    RuntimeException fault = new IllegalStateException("no licence");
    AtomicInteger calls = new AtomicInteger();
    Oracle oracle =
        Oracle.of(
            ir -> {
              if (calls.incrementAndGet() > 4) {
                throw fault;
              }
              return Example.FAILS.test(ir);
            });
    assertThatThrownBy(() -> Reducer.using(oracle).withJobs(jobs).reduce(Example.program()))
        .isSameAs(fault);
  }

  @Test
  void anInputThatDoesNotFailIsRefused() {
    assertThatThrownBy(() -> Reducer.reduce("my.op\n", ir -> false))
        .isInstanceOf(OracleException.class)
        .hasMessageContaining("does not show the failure");
  }

  @Test
  void oneReducerGivesTheSameResultsToManyThreadsAsToOne() throws Exception {
    String text = Files.readString(Example.FILE);
    List<Program> inputs =
        Stream.of("arith.addf", "arith.select", "arith.divf", "memref.load")
            .map(
                name ->
                    Program.parse(
                        "input.mlir",
                        text.replace("math.exp", "math.log").replace(name, "math.exp")))
            .toList();
    Function<Reduction, String> outcome = result -> result.calls() + "\n" + result.program().text();
    int threads = 2 * inputs.size();
    CyclicBarrier start = new CyclicBarrier(threads);
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<Future<Reduction>> together =
          IntStream.range(0, threads)
              .mapToObj(
                  i ->
                      pool.submit(
                          () -> {
                            start.await();
                            return Example.REDUCER.reduce(inputs.get(i % inputs.size()));
                          }))
              .toList();
      List<String> results = new ArrayList<>();
      for (Future<Reduction> each : together) {
        results.add(outcome.apply(each.get()));
      }
      for (int i = 0; i < threads; i++) {
        assertThat(results.get(i))
            .isEqualTo(outcome.apply(Example.REDUCER.reduce(inputs.get(i % inputs.size()))));
      }
    } finally {
      pool.shutdownNow();
    }
  }

  @Test
  void aPlainReductionPrintsNothingWritesNothingAndLetsTheJvmEnd(
      @TempDir Path classes, @TempDir Path folder) throws Exception {
    Files.copy(Example.FILE, folder.resolve("input.mlir"));
    Jdk.compile(
        classes,
        "Plain",
        """
        import dev.irreduce.oracles.Oracle;
        import dev.irreduce.reducer.Reducer;
        import java.nio.file.Path;

        public class Plain {
          public static void main(String[] arguments) throws Exception {
            Reducer reducer = Reducer.using(Oracle.of(ir -> ir.contains("math.exp"))).withJobs(2);
            System.out.print(reducer.reduce(Path.of("input.mlir")).ending());
          }
        }
        """);
    // With no folder for them, even temporary files that are removed again would be noticed.
    List<String> java =
        List.of(
            System.getProperty("java.home") + "/bin/java",
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + folder.resolve("absent"),
            "-Duser.home=" + folder,
            "-cp",
            classes + File.pathSeparator + System.getProperty("java.class.path"),
            "Plain");

    Tools.Result result = Tools.run(folder, "", java);

    assertThat(result.out()).as(result.err()).isEqualTo("FIXPOINT");
    assertThat(result.err().lines())
        .allMatch(line -> line.matches(".*(Picked up|java.io.tmpdir).*"));
    assertThat(folder.toFile().list()).containsExactly("input.mlir");
    assertThat(folder.resolve("input.mlir")).hasSameBinaryContentAs(Example.FILE);
  }
}
