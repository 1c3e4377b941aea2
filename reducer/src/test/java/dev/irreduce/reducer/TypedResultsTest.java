package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.irreduce.reducer.Diff.Finding;
import dev.irreduce.reducer.PassStudy.Effect;
import dev.irreduce.reducer.PassStudy.Row;
import dev.irreduce.reducer.PassStudy.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The results of diff, inspect and pass studies, read through the public API alone. */
class TypedResultsTest {
  private static final String KERNEL =
      """
      func.func @f(%a: f32, %b: f32) -> f32 {
        %d = arith.subf %a, %b : f32
        return %d : f32
      }
      """;

  @TempDir Path folder;

  @Test
  void aDiffGivesItsFindingsAndWhatThePolicySaysOfThem() throws Exception {
    Path reference = Files.writeString(folder.resolve("r.mlir"), KERNEL);
    Path swapped =
        Files.writeString(folder.resolve("g.mlir"), "\n" + KERNEL.replace("%a, %b :", "%b, %a :"));
    Path policy =
        Files.writeString(
            folder.resolve("p.yaml"), "compiler_gaps: [{match: swapped, reason: known}]");

    Diff.Variant variant =
        Diff.of(reference, swapped, Loader.standard(), List.of(policy)).variants().get(0);

    Finding expected =
        new Finding(
            "swapped operands: arith.subf",
            Finding.Status.DIFFERS,
            Finding.Severity.CRITICAL,
            "%d = arith.subf %a, %b : f32",
            "%d = arith.subf %b, %a : f32",
            2,
            3,
            "known",
            false,
            Optional.of(Finding.Cause.COMPILER_GAP));
    assertThat(variant.name()).isEqualTo("f");
    assertThat(variant.verdict()).isEqualTo(Diff.Verdict.FAIL_COMPILER_BUG);
    assertThat(variant.findings()).filteredOn(Finding::blocks).containsExactly(expected);
    assertThat(variant.divergence()).contains(expected);
  }

  @Test
  void eachVariantOfTwoFoldersHasItsOwnVerdict() throws Exception {
    Path reference = Files.createDirectory(folder.resolve("r"));
    Path generated = Files.createDirectory(folder.resolve("g"));
    Files.writeString(reference.resolve("both.mlir"), KERNEL);
    Files.writeString(generated.resolve("both.mlir"), KERNEL);
    Files.writeString(reference.resolve("one.mlir"), KERNEL);

    assertThat(Diff.of(reference, generated, Loader.standard(), List.of()).variants())
        .extracting(Diff.Variant::name, Diff.Variant::verdict, Diff.Variant::problems)
        .containsExactly(
            tuple("both", Diff.Verdict.PASS, List.of()),
            tuple(
                "one",
                Diff.Verdict.BLOCKED,
                List.of(generated + ": has no file for the variant one")));
  }

  @Test
  void anInspectorGivesEachKernelsFacts() throws Exception {
    Path file = Tools.ROOT.resolve("testdata/dumps/matmul.sm90.ttgir");

    List<Inspector.Kernel> kernels = Inspector.standard().kernels(List.of(file));

    assertThat(kernels).hasSize(1);
    Inspector.Kernel kernel = kernels.get(0);
    assertThat(kernel.name()).endsWith("matmul.sm90");
    assertThat(kernel.facts())
        .containsEntry("shared_bytes", OptionalLong.of(49152))
        .containsEntry("registers", OptionalLong.empty());
    assertThat(kernel.fact("op:ttg.convert_layout")).hasValue(2);
    assertThatThrownBy(() -> kernel.fact("spils"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("there is no fact 'spils'");
  }

  @Test
  void aStudyGivesItsRowsAndEffects() throws Exception {
    // The harness states its own time, so no clock is read.
    PassStudy.Result result =
        PassStudy.ofSwitches(
                List.of("fuse", "idle", "lower"),
                "echo {switches} >{} && grep -q lower {}",
                "if grep -q fuse {}; then echo 10 ms; else echo 30 ms; fi")
            .withRounds(1)
            .measure(new Listener() {});

    assertThat(result.rows())
        .extracting(Row::variant, Row::result, Row::ratio)
        .containsExactly(
            tuple("FULL", Status.OK, OptionalDouble.of(1)),
            tuple("-fuse", Status.OK, OptionalDouble.of(3)),
            tuple("-idle", Status.OK, OptionalDouble.of(1)),
            tuple("-lower", Status.BUILD_FAILED, OptionalDouble.empty()),
            tuple("NONE", Status.BUILD_FAILED, OptionalDouble.empty()));
    assertThat(result.effects())
        .extracting(Effect::kind, Effect::passes)
        .containsExactly(
            tuple(Effect.Kind.SPEED, List.of("fuse")),
            tuple(Effect.Kind.DEPENDENCY, List.of("lower")));
    assertThat(result.noiseRatio()).isEqualTo(1.01);
  }
}
