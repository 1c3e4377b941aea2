package dev.irreduce.reducer.internal.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.ExampleRun;
import dev.irreduce.reducer.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifyIT {
  @TempDir static Path shared;
  private static ExampleRun example;

  @TempDir Path copy;

  @BeforeAll
  static void run() throws Exception {
    example = new ExampleRun(shared);
    assertThat(example.reduce().status()).isZero();
  }

  @Test
  void theOracleRunsOnEveryStepOrTheLastAndNamesTheFirstThatNoLongerHolds() throws Exception {
    int before = example.calls().size();
    assertThat(verify(example.run).out()).contains("verified");
    assertThat(verify(example.run, "--last").status()).isZero();
    // The first runs every step and the second the last; each also runs an empty module.
    assertThat(example.calls()).hasSize(before + example.steps().size() + 1 + 2);

    String compiler = Files.readString(shared.resolve("compiler"));
    Files.writeString(
        shared.resolve("compiler"), compiler.replace("exec ", "grep -q arith \"$1\" && exec "));
    Tools.Result partly = verify(example.run, "--json");
    Files.writeString(shared.resolve("compiler"), compiler);
    Run run = Run.read(example.run);
    int first = 0;
    while (new String(run.text(run.steps().get(first)), UTF_8).contains("arith")) {
      first++;
    }
    assertThat(partly.status()).isEqualTo(1);
    assertThat(partly.out())
        .contains("\"ok\":false", "step " + first + " no longer holds", "\"step\":" + first);
  }

  @Test
  void aProjectThatHasMovedIsVerifiedAndResumedFromItsNewPlace() throws Exception {
    Path old = Files.createDirectory(copy.resolve("old"));
    for (String name : List.of("input.mlir", "crash.sh")) {
      Files.copy(Tools.ROOT.resolve("testdata/example").resolve(name), old.resolve(name));
    }
    Tools.reduce(
        old, "input.mlir", "--max-calls=3", "--run-dir=run", "--", "sh", "crash.sh", "input.mlir");
    Path now = Files.move(old, copy.resolve("now"));

    Tools.Result verified = Tools.reduce(now, "verify", "run");
    assertThat(verified.out()).as(verified.err()).contains("verified");
    assertThat(verified.err()).contains("are taken from " + now).doesNotContain("has changed");
    assertThat(Tools.reduce(now, "resume", "run", "-o", "out.mlir").status()).isZero();
    assertThat(now.resolve("out.mlir")).hasSameTextualContentAs(example.output);
    assertThat(now.resolve("run/oracle")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          echo >>steps/0003.mlir                   | step 3 was altered: steps/0003.mlir does not match
          rm steps/0002.mlir                       | step 2 was altered: steps/0002.mlir is missing
          sed -i '5s/"tag":"/&x/' steps.jsonl      | step 4 was altered: its line
          sed -i '$s/"ops":/&1/' steps.jsonl       | was altered: its line
          sed -i 3d steps.jsonl                    | step 2 was altered: step 3 stands in its place
          sed -i '$d' steps.jsonl                  | gone from steps.jsonl
          sed -i s/10m/11m/ run.json               | step 0 was altered: run.json
          """)
  void anAlteredStepIsNamed(String change, String message) throws Exception {
    Tools.run(
        copy, "", List.of("sh", "-c", "cp -r \"$0\"/. . && " + change, example.run.toString()));
    Tools.Result result = verify(copy, "--no-oracle");
    assertThat(result.out()).contains(message);
    assertThat(result.status()).isEqualTo(1);
  }

  @Test
  void aFolderThatIsNoRunIsRefused() throws Exception {
    assertThat(verify(copy).err()).contains("is not a run folder");
    Files.writeString(copy.resolve("run.json"), "{\"format\": 99}");
    assertThat(verify(copy))
        .matches(result -> result.status() == 2 && result.err().contains("needs a newer reduce"));
  }

  private static Tools.Result verify(Path run, String... more) throws Exception {
    return Tools.reduce(
        shared,
        Stream.concat(Stream.of("verify", run.toString()), Stream.of(more)).toArray(String[]::new));
  }
}
