package dev.irreduce.reducer.internal.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InspectIT {
  private static final Path DUMPS = Tools.ROOT.resolve("testdata/dumps");

  @WorkingFolder Path folder;

  private JsonNode inspect(String... arguments) throws Exception {
    Tools.Result run =
        Tools.reduce(
            folder,
            Stream.concat(Stream.of("inspect", "--json"), Stream.of(arguments))
                .toArray(String[]::new));
    assertThat(run.status()).as(run.err()).isZero();
    return new ObjectMapper().readTree(run.out());
  }

  private static List<String> facts(JsonNode kernel, String names) {
    return Stream.of(names.split(" ")).map(name -> kernel.get("facts").get(name).asText()).toList();
  }

  private void copy(String from, String to, UnaryOperator<String> change) throws IOException {
    Files.writeString(folder.resolve(to), change.apply(Files.readString(DUMPS.resolve(from))));
  }

  @Test
  void aDumpsStagesAreReadTogetherAndAStaleOneIsNoticed() throws Exception {
    for (String stage : List.of("ttir", "ttgir", "llir", "ptx")) {
      copy("matmul.sm90." + stage, "k." + stage, text -> text);
    }
    JsonNode kernel = inspect(".", "--ptxas", "false");
    assertThat(
            facts(
                kernel,
                "loops conversions shared_bytes pipeline_depth async_copies wgmma mma_sync cp_async"
                    + " registers"))
        .containsExactly("1", "2", "49152", "3", "6", "4", "0", "24", "null");
    assertThat(kernel.at("/conversions/1"))
        .hasToString(
            "{\"line\":199,\"from\":\"tensor<128x128xf16, #mma>\",\"to\":\"tensor<128x128xf16,"
                + " #blocked1>\",\"source\":\"kernels/matmul.py:27\",\"in_loop\":false}");
    assertThat(kernel.get("warnings")).isEmpty();

    copy(
        "matmul.sm90.ptx",
        "k.ptx",
        text ->
            text.replace("sm_90a", "sm_80")
                .replace(".reqntid 128", ".reqntid 256")
                .replace("1 27 ", "1 270 "));
    assertThat(inspect(".", "--ptxas", "false").get("warnings").toString())
        .contains(
            "the target is 90 in the ttgir, but 80 in the ptx",
            "but 256 in the ptx",
            "matmul.py:270");
  }

  @Test
  void aRenamedOpIsShownUntilAPatternNamesIt() throws Exception {
    copy(
        "attention.sm90.ttgir",
        "k.ttgir",
        text ->
            text.replace("ttg.convert_layout", "ttg.relayout")
                .replace("#ttg.dot_op", "#ttg.operand"));
    assertThat(inspect("k.ttgir").get("unrecognised"))
        .hasToString("[\"ttg.relayout\",\"#ttg.operand\"]");
    Files.writeString(folder.resolve("p.yaml"), "ops: [{is: conversions, name: ttg.relayout}]");
    assertThat(facts(inspect("k.ttgir", "--patterns", "p.yaml"), "conversions conversions_in_loop"))
        .containsExactly("4", "2");
    assertThat(
            Tools.reduce(
                    folder,
                    "inspect",
                    "--compare",
                    "k.ttgir",
                    DUMPS.resolve("tma_matmul.sm100.ttgir").toString())
                .out())
        .containsPattern("tma_copies +\\| 0 +\\| 9 +\\| \\+9");
  }

  @Test
  void aFactIsAnOracle() throws Exception {
    copy("attention.sm90.ttgir", "k.ttgir", text -> text);
    assertThat(Tools.reduce(folder, "k.ttgir", "--while", "conversions_in_loop").status()).isZero();
    assertThat(Tools.ops(folder.resolve("k.reduced.ttgir"))).isLessThan(8);
    assertThat(facts(inspect("k.reduced.ttgir"), "conversions_in_loop")).containsExactly("1");
    assertThat(Tools.reduce(folder, "k.ttgir", "--while", "loops > 5"))
        .matches(run -> run.status() == 3 && run.err().contains("loops is 2"));
    assertThat(Tools.reduce(folder, "k.ttgir", "--while", "spils").err())
        .contains("there is no fact 'spils'");
  }

  @Test
  void aFreshDumpGivesRegistersAndASpillCanBeKept() throws Exception {
    Tools.need(Tools.PYTHON, "-c", "import triton");
    copy("matmul.sm90.ttir", "k.ttir", text -> text);
    Files.writeString(
        folder.resolve("build.py"),
        """
        import os, sys
        os.environ["PATH"] += os.pathsep + os.path.dirname(sys.executable)
        import triton
        from triton.backends.compiler import GPUTarget
        triton.compile("k.ttir", target=GPUTarget("cuda", 80, 32))
        """);
    JsonNode kernel = inspect("--dump", "--", Tools.PYTHON, "build.py");
    assertThat(kernel.at("/facts/registers").asInt()).isBetween(64, 255);
    assertThat(kernel.at("/facts/mma_sync").asInt()).isPositive();

    Tools.Result run =
        Tools.reduce(
            folder,
            "k.ttir",
            "--triton-compile",
            "sm80",
            "--triton-option",
            "maxnreg=32",
            "--while",
            "spills > 0",
            "--max-calls",
            "2");
    assertThat(run.out()).as(run.err()).contains("Failure: spills > 0");
  }
}
