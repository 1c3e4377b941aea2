package dev.irreduce.reducer.internal.ablate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AblateIT {
  @WorkingFolder Path folder;

  private static List<String> rows(Tools.Result run) throws IOException {
    assertThat(run.status()).as(run.err()).isZero();
    return new ObjectMapper()
        .readTree(run.out().lines().findFirst().orElseThrow())
        .get("variants")
        .valueStream()
        .map(
            row ->
                Stream.of("id", "oracle_mode", "result", "kept")
                    .map(field -> row.get(field).asText())
                    .collect(joining(" ")))
        .toList();
  }

  @Test
  void theDocumentedManifestRunsOnARealTritonFailureAndSeedsAReduction() throws Exception {
    Tools.need(Tools.PYTHON, "-c", "import triton");
    Tools.Result run =
        Tools.reduce(
            folder,
            "ablate",
            Tools.ROOT.resolve("testdata/ablation/rope.yaml").toString(),
            "--json",
            "--jobs",
            "2",
            "--reduce",
            "--max-calls",
            "8",
            "-o",
            "out.ttgir",
            "--run-dir",
            "run");
    assertThat(rows(run))
        .containsExactly(
            "baseline preserve survives true",
            "no-locations preserve survives true",
            "no-query-stores replace survives true",
            "no-query-loop relax survives true",
            "no-value-copy replace gone false",
            "one-value-copy observe survives false");
    assertThat(run.err()).doesNotContain("is tagged");
    assertThat(Run.read(folder.resolve("run")).steps().stream().map(Step::pass))
        .startsWith("input", "variant no-query-stores", "variant no-query-loop")
        .contains("cut");
    assertThat(Tools.reduce(folder, "verify", "run", "--last").status()).isZero();
  }

  @Test
  void aHarnessGetsItsVariablesAndAnObservedVariantIsNeverKept() throws Exception {
    Files.writeString(folder.resolve("k.mlir"), "%a = x.a : i32\nx.bug\n%b = x.b : i32\nx.c\n");
    Files.writeString(folder.resolve("tiny.mlir"), "x.bug\n");
    Tools.script(
        folder.resolve("harness"),
        "[ $# = 0 ] || exit 2\necho $ABLATION_ORACLE >>'"
            + folder
            + "/modes'\n"
            + "! grep -q x.bug \"$ABLATION_TTGIR\" || { echo 'LLVM ERROR: bug' >&2; exit 1; }");
    String manifest =
        """
        baseline: {ttgir: k.mlir, command: ./harness, target_signal: crash, arch: sm90}
        variants:
          - {id: tiny, hypothesis: one op, oracle_mode: observe, ttgir: tiny.mlir, run_command: ./harness, result: gone}
          - {id: a, hypothesis: a goes, oracle_mode: preserve, edits: [{delete: x.a}]}
          - {id: ab, base: a, hypothesis: b too, oracle_mode: replace, edits: [{delete: x.b}]}
          - {id: none, base: ab, hypothesis: all go, oracle_mode: relax, edits: [{delete: x.bug}]}
        """;
    Files.writeString(folder.resolve("m.yaml"), manifest);
    Tools.Result run = Tools.reduce(folder, "ablate", "m.yaml", "--json");
    assertThat(rows(run))
        .containsExactly(
            "baseline preserve survives true",
            "tiny observe survives false",
            "a replace survives true",
            "ab replace survives true",
            "none relax gone false");
    assertThat(run.err())
        .contains(
            "a: it is tagged preserve", "tiny: the manifest says gone, but now it is survives");
    assertThat(Files.readAllLines(folder.resolve("modes")))
        .startsWith("preserve")
        .endsWith("observe", "replace", "replace", "relax");
    assertThat(folder.resolve("k.reduced.mlir")).hasContent("x.bug\nx.c\n");
    assertThat(folder.resolve("m.yaml.reduce/variants/none.mlir")).hasContent("x.c\n");
    assertThat(folder.resolve("m.yaml.reduce/ablation.md"))
        .content()
        .contains("Smallest survivor: ab", "Concepts removed");
    assertThat(folder.resolve("m.yaml")).hasContent(manifest);

    assertThat(Tools.reduce(folder, "resume", "m.yaml.reduce").status()).isZero();
    assertThat(folder.resolve("k.reduced.mlir")).hasContent("x.bug\n");
    assertThat(Tools.reduce(folder, "verify", "m.yaml.reduce").status()).isZero();
  }
}
