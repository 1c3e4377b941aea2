package dev.irreduce.reducer.internal.opt;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Finding the pass to blame, with the real mlir-opt. */
class PipelineIT {
  private static final Path SAMPLES = Tools.ROOT.resolve("testdata/reproducers");

  @WorkingFolder Path folder;

  @BeforeEach
  void needTheTool() throws Exception {
    Tools.need("mlir-opt-22", "--version");
  }

  private JsonNode reduce(String... arguments) throws Exception {
    Tools.Result run =
        Tools.reduce(
            folder,
            Stream.concat(
                    Stream.of(arguments).limit(1),
                    Stream.concat(
                        Stream.of("--json", "-o", "out.mlir", "--run-dir", "run"),
                        Stream.of(arguments).skip(1)))
                .toArray(String[]::new));
    assertThat(run.status()).as(run.err()).isZero();
    return new ObjectMapper().readTree(run.out());
  }

  private Tools.Result shell(JsonNode command) throws Exception {
    return Tools.run(folder, "", List.of("sh", "-c", command.asText()));
  }

  @Test
  void eightFlagsBecomeOnePassAndThePrintedCommandFailsAlike() throws Exception {
    JsonNode done =
        reduce(
            "pipeline",
            Tools.caseFile("diag-bufferize-swap", "input.mlir").toString(),
            "--",
            "mlir-opt-22",
            "--inline",
            "--canonicalize",
            "--cse",
            "--linalg-fuse-elementwise-ops",
            "--eliminate-empty-tensors",
            "--one-shot-bufferize=bufferize-function-boundaries",
            "--buffer-loop-hoisting",
            "--convert-linalg-to-loops");
    assertThat(done.get("passes")).hasToString("[\"one-shot-bufferize\"]");
    assertThat(Tools.ops(folder.resolve("out.mlir"))).isLessThanOrEqualTo(6);
    assertThat(shell(done.get("command")).err())
        .contains("is not equivalent to the corresponding iter bbArg");
    assertThat(folder.resolve("run/test.mlir"))
        .content()
        .contains("--one-shot-bufferize")
        .doesNotContain("--cse");
    assertThat(Tools.reduce(folder, "verify", "run").status()).isZero();
  }

  @Test
  void theInputIsRunThroughAPassThatTheFailureNeeds() throws Exception {
    Files.writeString(
        folder.resolve("in.mlir"),
        """
        func.func @f(%a: tensor<4xindex>) -> tensor<4xindex> {
          %r = math.ctlz %a : tensor<4xindex>
          return %r : tensor<4xindex>
        }
        """);
    // Only a scalar in a linalg body counts here, so the conversion must come first.
    Tools.script(
        folder.resolve("my-opt"),
        """
        case "$*" in
          *--picky*) mlir-opt-22 $(echo "$*" | sed s/--picky//) | grep -q linalg.generic && { echo 'LLVM ERROR: generic' >&2; exit 1; }; exit 0 ;;
        esac
        exec mlir-opt-22 "$@"
        """);
    JsonNode done =
        reduce(
            "pipeline",
            "in.mlir",
            "--max-calls",
            "6",
            "--",
            "./my-opt",
            "--cse",
            "--convert-elementwise-to-linalg",
            "--picky");
    assertThat(done.get("passes")).hasToString("[\"picky\"]");
    assertThat(folder.resolve("out.mlir")).content().contains("linalg.generic");
    assertThat(Tools.reduce(folder, "resume", "run").out()).contains("Passes:   picky");
    assertThat(Tools.reduce(folder, "verify", "run").status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "reproducer-crash.mlir, sroa, Stack dump",
    "reproducer-diag-local.mlir, scf-for-loop-peeling, must be variadic of index",
    "print-ir-after-all.txt, scf-for-loop-peeling, must be variadic of index"
  })
  void aReproducerOrALogNeedsNoOracle(String file, String pass, String output) throws Exception {
    JsonNode done = reduce(SAMPLES.resolve(file).toString(), "--opt", "mlir-opt-22");
    assertThat(done.get("passes")).hasToString("[\"" + pass + "\"]");
    assertThat(shell(done.get("command")).err()).contains(output);
  }

  @Test
  void aLogIsListedAndTakenApart() throws Exception {
    String log = SAMPLES.resolve("print-ir-after-all.txt").toString();
    assertThat(Tools.reduce(folder, "dump", log).out())
        .containsPattern("3 +\\| 24 +\\| after \\| SCFForLoopPeeling .* failed");
    assertThat(Tools.reduce(folder, "dump", log, "--before", "failed").out())
        .startsWith("func.func @f")
        .endsWith("}\n");
    assertThat(Tools.reduce(folder, "dump", log, "--before", "cse").err())
        .contains("is not in this log", "--mlir-print-ir-before-all");
  }

  @Test
  void tritonsPassesNeedItsToolAndAPlainRunPointsHere() throws Exception {
    Files.writeString(
        folder.resolve("k.log"),
        """
        // -----// IR Dump Before A (a) //----- //
        module {
          tt.func @k() {
            tt.return
          }
        }
        Assertion failed
        """);
    assertThat(Tools.reduce(folder, "k.log").err())
        .contains("needs a triton-opt", "--triton-compile sm90");
    assertThat(
            Tools.reduce(
                    folder,
                    SAMPLES.resolve("print-ir-after-all.txt").toString(),
                    "-o",
                    "out.mlir",
                    "--run-dir",
                    "run",
                    "--max-calls",
                    "0",
                    "--",
                    "mlir-opt-22",
                    "--cse",
                    "--scf-for-loop-peeling")
                .out())
        .endsWith(
            "The command runs 2 passes; put 'pipeline' after 'reduce' to find the one to blame.\n");
  }
}
