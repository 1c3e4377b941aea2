package dev.irreduce.reducer.internal.explain;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.internal.cli.InProcess;
import dev.irreduce.reducer.internal.io.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Explains failures of real tools, and checks the verdicts by running those tools. */
class ExplainIT {
  private static final String OPT = "mlir-opt-22";
  private static final String FIR_OPT = "/usr/lib/llvm-22/bin/fir-opt";

  @TempDir Path folder;

  private static JsonNode lastLine(Object... words) {
    Tools.Result result = InProcess.reduce(words);
    assertThat(result.status()).as(result.err()).isZero();
    List<String> lines = result.out().lines().toList();
    return Json.parse(lines.get(lines.size() - 1));
  }

  private static List<String> changes(JsonNode explanation, String verdict) {
    List<String> changes = new ArrayList<>();
    for (JsonNode variant : explanation.get("variants")) {
      if (variant.get("verdict").asText().equals(verdict)) {
        changes.add(variant.get("change").asText());
      }
    }
    return changes;
  }

  private Tools.Result run(String... command) throws Exception {
    return Tools.run(folder, "", List.of(command));
  }

  private Path copyOf(String name) throws Exception {
    Path smallest = Tools.ROOT.resolve("testdata/explain/" + name + "/smallest.mlir");
    return Files.copy(smallest, folder.resolve("in.mlir"));
  }

  @Test
  void aReductionEndsWithTrueConditionsThatReachTheLitTest() throws Exception {
    Tools.need(OPT, "--version");
    String pass = "--scf-for-loop-peeling";
    Path run = folder.resolve("in.mlir.reduce");

    JsonNode explanation =
        lastLine(
            copyOf("diag-peel-i32-loop"), "--max-calls=0", "--explain", "--json", "--", OPT, pass);

    assertThat(explanation.get("calls").asInt()).isBetween(20, 40);
    assertThat(changes(explanation, "survives")).contains("The type i32: with i64");
    assertThat(changes(explanation, "disappears"))
        .contains(
            "The type i32: with index",
            "The options of scf.for: with unsigned",
            "The step of scf.for (%arg0): with the constant 1",
            "The result of scf.for: if it is unused");
    String error = "error: 'affine.apply' op operand";
    for (JsonNode variant : explanation.get("variants")) {
      Tools.Result again = run(OPT, pass, variant.get("file").asText());
      assertThat(variant.get("verdict").asText())
          .as(variant.get("change").asText())
          .isEqualTo(
              again.status() == 0
                  ? "disappears"
                  : again.err().contains(error) ? "survives" : "changes");
    }

    Path lit = run.resolve("test.mlir");
    assertThat(lit).content().startsWith("// RUN: " + OPT + " --split-input-file " + pass);
    assertThat(run(OPT, "--split-input-file", pass, lit.toString()).err().lines())
        .filteredOn(line -> line.contains(error))
        .hasSize(1 + changes(explanation, "survives").size());
    assertThat(InProcess.reduce("verify", run).status()).isZero();
    JsonNode second = lastLine("explain", run, "--json");
    assertThat(second.get("calls").asInt()).isZero();
    assertThat(second.get("variants")).isEqualTo(explanation.get("variants"));
  }

  @Test
  void aSilentScriptGetsACaveatUntilAnOptToolIsNamed() throws Exception {
    Tools.need(OPT, "--version");
    Path script =
        Tools.script(
            folder.resolve("test.sh"),
            OPT + " --convert-vector-to-scf \"$1\" 2>&1 | grep -q 'expects only one operation'");
    lastLine(copyOf("diag-masked-transfer"), "--oracle", script, "--max-calls=0", "--json");
    Path run = folder.resolve("in.mlir.reduce");

    JsonNode unchecked = lastLine("explain", run, "--json", "--max-calls=12");
    assertThat(unchecked.get("caveats").toString()).contains("may be invalid");

    JsonNode checked = lastLine("explain", run, "--json", "--max-calls=12", "--opt", OPT);
    assertThat(checked.get("caveats")).isEmpty();
    assertThat(checked.get("variants")).isNotEmpty();
    for (String file : checked.get("variants").findValuesAsText("file")) {
      assertThat(run(OPT, file).status()).as(Files.readString(Path.of(file))).isZero();
    }
  }

  /** Flang's parser of {@code fir.load} rejects a type that is no reference with no message. */
  @Test
  void aVariantThatTheToolRejectsInSilenceIsNotRun() throws Exception {
    Tools.need(FIR_OPT, "--version");
    Path input =
        Files.copy(
            Tools.caseFile("flang-affine-promotion", "smallest.mlir"), folder.resolve("in.mlir"));
    lastLine(input, "--max-calls=0", "--json", "--", FIR_OPT, "--promote-to-affine");

    JsonNode explanation =
        lastLine("explain", folder.resolve("in.mlir.reduce"), "--json", "--max-calls=12");

    assertThat(changes(explanation, "disappears"))
        .contains("The type !fir.heap<!fir.array<1xf64>>: with !fir.ref<!fir.array<1xf64>>");
    for (String file : explanation.get("variants").findValuesAsText("file")) {
      assertThat(run(FIR_OPT, file).status()).as(Files.readString(Path.of(file))).isZero();
    }
  }
}
