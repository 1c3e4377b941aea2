package dev.irreduce.reducer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs, tools and logs of the kinds that compilers other than mlir-opt bring. */
class AnyDialectIT {
  @WorkingFolder Path folder;

  private Tools.Result reduce(String... arguments) throws Exception {
    Tools.Result run = Tools.reduce(folder, arguments);
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }

  private String reduceFault(String name, String... command) throws Exception {
    Tools.need("mlir-opt-22", "--version");
    Files.copy(
        Tools.ROOT.resolve("testdata/faults/edits/" + name + ".mlir"), folder.resolve("in.mlir"));
    reduce(
        Stream.concat(
                Stream.of("in.mlir", "-o", "out", "--run-dir", "run", "--"), Stream.of(command))
            .toArray(String[]::new));
    return read("out");
  }

  private String read(String file) throws Exception {
    return Files.readString(folder.resolve(file));
  }

  @Test
  void textThatCrashesAParserKeepsOnlyTheTokensThatItNeeds() throws Exception {
    assertThat(reduceFault("parser-crash-leftovers", "mlir-opt-22"))
        .isEqualTo("linalg.reduce dimensions =\n");
  }

  @Test
  void aMalformedChunkGoesFirst() throws Exception {
    String result =
        reduceFault(
            "split-malformed-chunk",
            "mlir-opt-22",
            "--math-expand-ops",
            "--split-input-file",
            "--verify-diagnostics");
    assertThat(result).contains("math.ctlz").doesNotContain("// -----", "\n\n");
    // A call that ran ahead of the search is recorded when it ends, which may be before the first.
    assertThat(read("run/attempts.jsonl").lines())
        .filteredOn(line -> line.startsWith("{\"call\":"))
        .hasSizeLessThan(40)
        .first()
        .asString()
        .contains("drop-chunks");
  }

  @Test
  void aSwitchKeepsOnlyTheCaseThatFails() throws Exception {
    String result = reduceFault("switch-cases-kept", "sh", "-c", "mlir-opt-22 %s | mlir-opt-22");
    assertThat(result.lines().filter(line -> line.matches(" *-?\\d+: \\^.*"))).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "1000"})
  void theSummaryAndTheReportNameTheSourceLines(String callsBeforeResuming) throws Exception {
    Files.writeString(
        folder.resolve("in.mlir"),
        """
        #inner = loc("model.py":18:3 to :9)
        #call = loc("step"(callsite(#inner at "train.py":40:1)))
        func.func @f(%a: i32) -> i32 {
          %0 = arith.addi %a, %a : i32 loc("model.py":17:3)
          %1 = math.ctlz %0 : i32 loc(#call)
          return %1 : i32 loc("model.py":19:3)
        }
        """);
    Tools.script(
        folder.resolve("t.sh"),
        "! grep -q ctlz \"$1\" || { echo \"$1:2:3: error: no ctlz\" >&2; exit 1; }");
    Tools.reduce(
        folder,
        "in.mlir",
        "--oracle",
        "./t.sh",
        "--run-dir",
        "run",
        "--max-calls",
        callsBeforeResuming);

    String summary = reduce("resume", "run", "--max-calls", "1000").out();
    Files.delete(folder.resolve("run/report.md"));
    reduce("report", "run");

    assertThat(List.of(summary, read("run/report.md"), read("run/report.html")))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("Source: model.py:18 (math.ctlz)")
                    .doesNotContainPattern("reduce-\\d+/"));
    assertThat(read("run/report.md")).contains("\nin.mlir:2:3: error: no ctlz");
  }

  @Test
  void aToolWithItsOwnPipelineLosesTheFlagsThatItDoesNotNeed() throws Exception {
    Files.writeString(folder.resolve("in.mlir"), "x.a\nx.b\n");
    Tools.script(
        folder.resolve("tool"),
        """
        [ "$1" = --help ] && { printf '  -O <n>\\n  --fast\\n  --target=<t>\\n'; exit 0; }
        grep -q x.b || exit 0
        case "$*" in
          *-O2*--fast*) echo 'error: too fast' >&2; exit 1 ;;
          *--fast*) echo 'error: not optimised' >&2; exit 1 ;;
        esac\
        """);

    Tools.Result run =
        reduce(
            "pipeline",
            "in.mlir",
            "--run-dir",
            "run",
            "--",
            "./tool",
            "-O2",
            "--target",
            "x",
            "--fast",
            "%s");

    assertThat(run.err()).contains("only its flags were reduced");
    assertThat(read("run/reproduce.sh")).contains(" -O2 --fast ");
    assertThat(read("run/findings/1.mlir.command")).contains("--fast").doesNotContain("-O2");
    assertThat(read("run/report.md")).contains("found with other passes");
  }

  @Test
  void aLongLogHasOneRowForEachPass() throws Exception {
    String header = "// -----// IR Dump After %s (%<s) //----- //\n";
    String functions =
        IntStream.range(0, 60)
            .boxed()
            .flatMap(
                i ->
                    Stream.of("cse", "sroa", "cse")
                        .map(
                            pass -> header.formatted(pass) + "func.func private @f" + i + "()\n\n"))
            .collect(joining());
    Files.writeString(
        folder.resolve("log"),
        functions + header.formatted("inline") + "module {\n}\n\n" + functions);

    List<String> rows = reduce("dump", "log").out().lines().toList();

    assertThat(rows).hasSizeLessThan(10).filteredOn(row -> row.contains("60 symbols")).hasSize(6);
    assertThat(reduce("dump", "log", "--json").out()).hasLineCount(361);
  }

  @Test
  void inspectCountsCallsAndMemoryTrafficByTheFacts() throws Exception {
    Files.writeString(
        folder.resolve("in.mlir"),
        """
        func.func @f() {
          %m = memref.alloca() : memref<f32>
          %x = memref.load %m[] : memref<f32>
          memref.store %x, %m[] : memref<f32>
          memref.store %x, %m[] : memref<f32>
          func.call @f() : () -> ()
          return
        }
        """);
    assertThat(reduce("inspect", "in.mlir", "--json").out())
        .contains("\"calls\":1", "\"allocations\":1", "\"loads\":1", "\"stores\":2");
  }
}
