package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The names of the fields that each command prints with {@code --json}. */
class ReleasedJsonIT {
  /** Objects whose keys come from the input. */
  private static final Set<String> MAPS = Set.of("op_counts", "instructions");

  /** Fields that only some machines can fill. */
  private static final Set<String> OPTIONAL = Set.of("page_faults", "peak_bytes");

  @TempDir Path folder;
  private final Set<String> fields = new TreeSet<>();

  @Test
  void reduceResumeAndVerify() throws Exception {
    Tools.script(
        folder.resolve("test.sh"),
        """
        grep -q func.func "$1" || { echo "$1:1:1: error: no function" >&2; exit 1; }
        exec sh '%s' "$1"
        """
            .formatted(data("example/crash.sh")));
    collect(
        data("example/input.mlir"),
        "--oracle",
        "test.sh",
        "--run-dir",
        "run",
        "-o",
        "out.mlir",
        "--max-calls",
        "5");
    assertKept("reduce");
    collect("resume", "run");
    assertKept("resume");
    collect("explain", "run", "--max-calls", "6");
    assertKept("explain");
    collect("verify", "run", "--last");
    Files.writeString(folder.resolve("run/steps/0001.mlir"), "");
    collect("verify", "run");
    assertKept("verify");
  }

  @Test
  void pipeline() throws Exception {
    Tools.need("mlir-opt-22", "--version");
    Files.writeString(
        folder.resolve("in.mlir"),
        """
        func.func @f(%x: index) -> index {
          %0 = math.ctlz %x : index
          return %0 : index
        }
        """);
    collect(
        "pipeline",
        "in.mlir",
        "--max-calls",
        "3",
        "--",
        "mlir-opt-22",
        "--cse",
        "--math-expand-ops");
    assertKept("pipeline");
  }

  @Test
  void check() throws Exception {
    Files.writeString(folder.resolve("bad.mlir"), "my.use %undefined : i32\n");
    collect("check", data("example/input.mlir"), "bad.mlir");
    assertKept("check");
  }

  @Test
  void dump() throws Exception {
    collect("dump", data("reproducers/print-ir-after-all.txt"));
    assertKept("dump");
  }

  @Test
  void diff() throws Exception {
    String pair = data("diff-pairs/softmax-reduce-identity");
    collect("diff", pair + "/reference.mlir", pair + "/generated.mlir");
    assertKept("diff");
  }

  @Test
  void inspect() throws Exception {
    String stages = data("dumps/matmul.sm90");
    collect("inspect", stages + ".ttir", stages + ".ttgir", stages + ".llir", stages + ".ptx");
    assertKept("inspect");
  }

  @Test
  void ablate() throws Exception {
    Files.writeString(
        folder.resolve("plan.yaml"),
        """
        baseline: {file: '%s', command: 'sh "%s" {}'}
        variants:
          - {id: a, hypothesis: no store, oracle_mode: replace, result: gone, edits: [{delete: memref.store}]}
        """
            .formatted(data("example/input.mlir"), data("example/crash.sh")));
    collect("ablate", "plan.yaml");
    assertKept("ablate");
  }

  @Test
  void passes() throws Exception {
    String harness = "case \"$(echo {switches})\" in *a*b*) echo 10 ms ;; *) echo 50 ms ;; esac";
    collect("passes", "--switches", "a,b,x", "--rounds", "2", "--harness", harness);
    assertKept("passes");
  }

  @Test
  void triage() throws Exception {
    Files.copy(Path.of(data("example/input.mlir")), folder.resolve("a.mlir"));
    collect("triage", "a.mlir", "--oracle", data("example/crash.sh"), "--run-dir", "bugs");
    assertKept("triage");
  }

  @Test
  void eval() throws Exception {
    String main =
        """
        func.func @main() -> i32 {
          %%0 = arith.constant %d : i32
          vector.print %%0 : i32
          %%1 = arith.divsi %%0, %%0 : i32
          return %%1 : i32
        }
        """;
    for (int divisor : new int[] {1, 0}) {
      Files.writeString(folder.resolve("main.mlir"), main.formatted(divisor));
      collect("eval", "main.mlir");
    }
    assertKept("eval");
  }

  private static String data(String name) {
    return Tools.ROOT.resolve("testdata").resolve(name).toString();
  }

  private void collect(String first, String... rest) throws Exception {
    Tools.Result result =
        Tools.reduce(
            folder,
            Stream.concat(Stream.of(first, "--json"), Stream.of(rest)).toArray(String[]::new));
    assertThat(result.out()).as(result.err()).isNotEmpty();
    for (String line : result.out().lines().toList()) {
      JsonNode json = new ObjectMapper().readTree(line);
      addFields(json.has("event") ? json.get("event").asText() + " " : "", json);
    }
  }

  private void addFields(String path, JsonNode json) {
    if (json.isArray()) {
      json.forEach(item -> addFields(path + "[]", item));
    }
    for (Map.Entry<String, JsonNode> field : json.properties()) {
      String name = field.getKey();
      if (!OPTIONAL.contains(name)) {
        fields.add(path + "." + name);
      }
      if (!MAPS.contains(name)) {
        addFields(path + "." + name, field.getValue());
      }
    }
  }

  private void assertKept(String command) throws IOException {
    Releases.assertKept("json/" + command + ".txt", fields);
    fields.clear();
  }
}
