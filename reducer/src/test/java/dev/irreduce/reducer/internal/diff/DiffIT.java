package dev.irreduce.reducer.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DiffIT {
  private static final Path PAIRS = Tools.ROOT.resolve("testdata/diff-pairs");

  @WorkingFolder Path folder;

  static Stream<String> pairs() {
    return Stream.of(PAIRS.toFile().list()).sorted();
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void eachPairGivesItsExitCodeAndWord(String pair) throws Exception {
    List<String> expected = Files.readAllLines(PAIRS.resolve(pair).resolve("expected.txt"));
    Tools.Result run =
        Tools.reduce(PAIRS.resolve(pair), "diff", "reference.mlir", "generated.mlir");
    assertThat(run.status()).isEqualTo(Integer.parseInt(expected.get(0)));
    assertThat(run.out()).startsWith("VERDICT: ").containsIgnoringCase(expected.get(1));
    assertThat(
            run.out().lines().filter(line -> line.startsWith("## ")).map(line -> line.substring(3)))
        .containsExactly(
            "Inputs",
            "IR Validation",
            "Automated Diff",
            "Structural Comparison",
            "Checklist Diff",
            "Root Cause Analysis",
            "Impact Assessment",
            "Verdict");
    assertThat(run.out().contains("\nowner: kernel\n\n### Action Items\n\n1. "))
        .isEqualTo(run.status() == 1);
  }

  @Test
  void foldersGiveASectionForEachVariantAndWhatIsMissingIsBlocked() throws Exception {
    Path old = Files.createDirectory(folder.resolve("reference"));
    Path now = Files.createDirectory(folder.resolve("generated"));
    Files.writeString(old.resolve("reference_small.mlir"), "x.a\n");
    Files.writeString(now.resolve("generated_small.mlir"), "x.raw\n");
    Files.writeString(now.resolve("generated_small_canon.mlir"), "x.a\n");
    assertThat(Tools.reduce(folder, "diff", "reference", "generated"))
        .matches(run -> run.status() == 0 && run.out().contains("## Variant: small"));

    Files.writeString(old.resolve("reference_big.mlir"), "x.a %gone\n");
    assertThat(Tools.reduce(folder, "diff", "reference", "generated", "--json").out())
        .startsWith("{\"verdict\":\"BLOCKED\"")
        .contains("has no file for the variant big");
    Tools.Result malformed =
        Tools.reduce(old, "diff", "reference_big.mlir", "none.mlir", "-o", "report.md");
    assertThat(malformed.out())
        .startsWith("VERDICT: BLOCKED")
        .contains("reference_big.mlir:1:5: %gone is not defined", "none.mlir: no such file");
    assertThat(old.resolve("report.md")).hasContent(malformed.out());
    assertThat(List.of(malformed, Tools.reduce(folder, "diff", "one")))
        .allMatch(run -> run.status() == 3);
  }

  @Test
  void anOptToolSettlesWhatIsOnlySyntax() throws Exception {
    Tools.need("mlir-opt-22", "--version");
    String text =
        """
        // The generic form has a body for the fill, which this text does not show.

        func.func @f(%m: memref<4xf32>) {
          %c = arith.constant 1.0 : f32
          linalg.fill ins(%c : f32) outs(%m : memref<4xf32>)
          return
        }
        """;
    Files.writeString(folder.resolve("a.mlir"), text);
    Files.writeString(folder.resolve("b.mlir"), text.replace("1.0", "2.0"));
    Files.writeString(folder.resolve("c.mlir"), text.replace("fill", "full"));
    Tools.run(
        folder, "", List.of("mlir-opt-22", "--mlir-print-op-generic", "a.mlir", "-o", "g.mlir"));

    assertThat(Tools.reduce(folder, "diff", "a.mlir", "g.mlir").out()).contains("--opt can tell");
    assertThat(Tools.reduce(folder, "diff", "--opt", "mlir-opt-22", "a.mlir", "g.mlir").status())
        .isZero();
    assertThat(Tools.reduce(folder, "diff", "--opt", "mlir-opt-22", "b.mlir", "g.mlir").out())
        .contains("FAIL_FIXABLE", "diverge at b.mlir:4 and g.mlir:4");
    assertThat(Tools.reduce(folder, "diff", "--opt", "mlir-opt-22", "c.mlir", "g.mlir").out())
        .contains("BLOCKED", "on line 5 it says");
  }
}
