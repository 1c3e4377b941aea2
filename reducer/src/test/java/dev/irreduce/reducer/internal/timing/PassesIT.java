package dev.irreduce.reducer.internal.timing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Leaving out passes and switches. The harnesses here state their own times, so no clock is read.
 */
class PassesIT {
  @WorkingFolder Path folder;

  private JsonNode passes(String... arguments) throws Exception {
    Tools.Result run =
        Tools.reduce(
            folder,
            Stream.concat(Stream.of("passes", "--json", "--rounds", "2"), Stream.of(arguments))
                .toArray(String[]::new));
    assertThat(run.status()).as(run.err()).isZero();
    return new ObjectMapper().readTree(run.out());
  }

  private static List<String> findings(JsonNode result) {
    return result
        .get("findings")
        .valueStream()
        .map(each -> each.get("kind").asText() + each.get("passes"))
        .toList();
  }

  @Test
  void switchesThatNeedEachOtherAreOneFindingAndIndependentOnesTwo() throws Exception {
    Tools.script(
        folder.resolve("bench"),
        """
        has() { grep -qw -e "$1" "$built"; }
        built=$1; echo >>runs
        ms=$((100 + $(wc -l <runs) % 7))
        has fuse && has reuse || ms=$((ms + 400))
        has unroll || ms=$((ms + 150))
        has align || { echo "WRONG $ms ms"; exit 0; }
        echo "OK $ms ms"
        """);
    JsonNode result =
        passes(
            "--switches",
            "fuse,idle,reuse,unroll,align,lower",
            "--build",
            "echo {switches} >{} && grep -q lower {}",
            "--harness",
            "./bench {}");
    assertThat(findings(result))
        .containsExactly(
            "speed[\"fuse\",\"reuse\"]",
            "speed[\"unroll\"]",
            "dependency[\"align\"]",
            "dependency[\"lower\"]");
    assertThat(result.get("noise")).hasToString("[\"idle\"]");
    assertThat(result.get("variants").findValuesAsText("result"))
        .containsExactly("OK", "OK", "OK", "OK", "OK", "WRONG", "BUILD FAILED", "BUILD FAILED");
  }

  @Test
  void addingOneInFindsWhatOthersStandInFor() throws Exception {
    String harness = "case \"$(echo {switches})\" in *[ab]*) echo 10 ms ;; *) echo 50 ms ;; esac";
    assertThat(
            passes("--switches", "a,b,x", "--harness", harness).at("/findings/0/summary").asText())
        .contains("try --add-one-in");
    JsonNode added = passes("--switches", "a,b,x", "--harness", harness, "--add-one-in");
    assertThat(added.get("variants").findValuesAsText("variant"))
        .containsExactly("NONE", "+a", "+b", "+x", "FULL");
    assertThat(findings(added)).containsExactly("speed[\"a\",\"b\"]");
  }

  @Test
  void aCHarnessIsBuiltAndAPlantedMiscompileIsAWrongRow() throws Exception {
    Tools.need(
        "sh",
        "-c",
        "mlir-opt-22 --version && mlir-translate-22 --version && llc-22 --version && cc --version");
    // The stand-in tool cancels the sum, which rounding forbids, if it runs sccp without cse.
    Files.writeString(
        folder.resolve("k.mlir"),
        """
        func.func @kernel(%x: f32) -> f32 attributes {llvm.emit_c_interface} {
          %big = arith.constant 1.0e9 : f32
          %sum = arith.addf %x, %big : f32
          %back = arith.subf %sum, %big : f32
          return %back : f32
        }
        """);
    Files.writeString(
        folder.resolve("h.c"),
        """
        #include <stdio.h>
        float _mlir_ciface_kernel(float);
        int main(void) { int wrong = _mlir_ciface_kernel(1) != 0; printf("%s 2.50 ms\\n", wrong ? "WRONG" : "OK"); return wrong; }
        """);
    Tools.script(
        folder.resolve("my-opt"),
        """
        case "$1" in
          *sccp*cse* | *cse*sccp*) ;;
          *sccp*) sed 's/return %back/return %x/' "$2" >"$4.in"; exec mlir-opt-22 "$1" "$4.in" -o "$4" ;;
        esac
        exec mlir-opt-22 "$@"
        """);
    Tools.Result run =
        Tools.reduce(
            folder,
            "passes",
            "--opt",
            "./my-opt",
            "--payload",
            "k.mlir",
            "--harness",
            "h.c",
            "--passes",
            "cse,func.func(canonicalize),sccp",
            "--rounds",
            "1");
    assertThat(run.out().lines().limit(6).map(line -> line.replaceAll(" +", " ")))
        .as(run.err())
        .containsExactly(
            "variant min ms vs FULL result",
            "FULL 2.50 1.00x OK",
            "-cse 2.50 1.00x WRONG",
            "-func.func(canonicalize) 2.50 1.00x OK",
            "-sccp 2.50 1.00x OK",
            "NONE 2.50 1.00x OK");
    assertThat(run.out())
        .contains(
            "WRONG without cse: a correctness dependency", "arith.subf 1 -> 0", "page faults");
  }

  /** Runs a study of the script {@code bench}, and interrupts it inside the given run, if any. */
  private Tools.Result studyUntil(int run) throws Exception {
    Files.writeString(folder.resolve("stop-at"), Integer.toString(run));
    Files.deleteIfExists(folder.resolve("waiting"));
    FutureTask<Tools.Result> study =
        new FutureTask<>(
            () ->
                Tools.reduce(
                    folder,
                    "passes",
                    "--switches=a,x",
                    "--rounds=2",
                    "--build=echo {switches} | tee -a builds >{}",
                    "--harness=./bench {}"));
    Thread thread = new Thread(study);
    thread.start();
    while (!study.isDone() && !Files.exists(folder.resolve("waiting"))) {
      Thread.sleep(10);
    }
    thread.interrupt();
    thread.join();
    return run > 0 ? null : study.get();
  }

  @Test
  void aStoppedStudyGoesOnUnlessItsHarnessHasChanged() throws Exception {
    Path bench =
        Tools.script(
            folder.resolve("bench"),
            """
            echo >>runs
            [ "$(wc -l <runs)" != "$(cat stop-at)" ] || { touch waiting; sleep 600; }
            grep -q a "$1" && echo 10 ms || echo 50 ms
            """);
    Tools.Result unbroken = studyUntil(0);
    int runs = Files.readAllLines(folder.resolve("runs")).size();
    int builds = Files.readAllLines(folder.resolve("builds")).size();
    assertThat(folder).isDirectoryNotContaining("glob:**.reduce");

    studyUntil(runs + runs / 2);
    assertThat(studyUntil(0).out().lines().limit(7))
        .containsExactlyElementsOf(unbroken.out().lines().limit(7).toList());
    assertThat(Files.readAllLines(folder.resolve("runs"))).hasSize(2 * runs + 1);
    assertThat(Files.readAllLines(folder.resolve("builds"))).hasSize(2 * builds);

    studyUntil(2 * runs + 4);
    Files.writeString(bench, "# edited\n", StandardOpenOption.APPEND);
    assertThat(studyUntil(0).err()).contains("the study starts afresh");
    assertThat(folder).isDirectoryNotContaining("glob:**.reduce");
  }

  @Test
  void aMalformedListIsPointedAt() throws Exception {
    Tools.Result run =
        Tools.reduce(
            folder, "passes", "--payload", "k", "--harness", "h", "--passes", "cse,func.func(sccp");
    assertThat(run.err()).startsWith("--passes:1:14: this '(' is never closed");
    assertThat(run.status()).isEqualTo(2);
  }
}
