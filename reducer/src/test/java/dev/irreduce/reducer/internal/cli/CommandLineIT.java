package dev.irreduce.reducer.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import dev.irreduce.reducer.internal.io.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command as users run it, with nothing but a shell. */
class CommandLineIT {
  private static final String ORACLE = Tools.ROOT.resolve("testdata/example/crash.sh").toString();

  @WorkingFolder Path folder;
  private String input;

  @BeforeEach
  void copyExample() throws IOException {
    input = Files.readString(Tools.ROOT.resolve("testdata/example/input.mlir"));
    Files.writeString(folder.resolve("my input.mlir"), input);
  }

  @Test
  void theExampleReducesThroughASymlinkAndLeavesAChainOfEvidence() throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of(Tools.LAUNCHER));
    Tools.Result run = Tools.run(folder, "", List.of(link.toString(), "--oracle", ORACLE));
    assertThat(run.status()).as(run.err()).isZero();
    String result = Files.readString(folder.resolve("my input.reduced.mlir"));
    assertThat(run.out())
        .contains(result, "an f16 exponential", "Reduced 42 ops")
        .doesNotContain("hypothesis");
    assertThat(folder.resolve("my input.mlir.reduce/report.md"))
        .content()
        .containsPattern(
            "variant +\\| hypothesis +\\| oracle +\\| result +\\| target signal +\\| kept\\?");
    assertThat(Tools.ops(folder.resolve("my input.reduced.mlir"))).isLessThanOrEqualTo(4);
    assertThat(folder.resolve("my input.mlir")).hasContent(input);

    Path evidence = folder.resolve("my input.mlir.reduce");
    String previous = Hashes.of(evidence.resolve("run.json"));
    String parent = "";
    for (String line : Files.readAllLines(evidence.resolve("steps.jsonl"))) {
      JsonNode step = new ObjectMapper().readTree(line);
      assertThat(step.get("previous").asText()).isEqualTo(previous);
      assertThat(step.get("parent").asText()).isEqualTo(parent);
      parent = Hashes.of(evidence.resolve(step.get("file").asText()));
      assertThat(step.get("result").asText()).isEqualTo(parent);
      previous = Hashes.of(line);
    }
    assertThat(parent).isEqualTo(Hashes.of(result));
    assertThat(evidence.resolve("oracle")).hasSameTextualContentAs(Path.of(ORACLE));
    assertThat(evidence.resolve("report.md"))
        .content()
        .containsPattern("edit +\\| calls \\| gains");

    // The result is no second input, and the first run's evidence stays.
    assertThat(
            Tools.reduce(folder, "--oracle", ORACLE, "--skip-edits=tidy", "--max-calls=1", "--json")
                .out())
        .contains("\"run_dir\":\"my input.mlir.2.reduce\"", "\"ending\":\"budget_spent\"");
  }

  @Test
  void pipedTextWinsOverTheFolder() throws Exception {
    Tools.Result run =
        Tools.run(
            folder,
            "x.a\nx.b\nx.c\n",
            List.of(
                Tools.LAUNCHER,
                "--quiet",
                "--interesting",
                "exit-zero",
                "--",
                "grep",
                "-q",
                "x.b"));
    assertThat(run.err()).isEmpty();
    assertThat(folder.resolve("stdin.reduced.mlir")).hasContent("x.b\n");
  }

  @Test
  void secretsStayOutOfTheEvidence() throws Exception {
    Tools.run(
        folder,
        "",
        List.of(
            "env",
            "TRITON_API_TOKEN=hunter2",
            "MLIR_GH_PAT=hunter2",
            "OTHER=hunter2",
            "TRITON_DEBUG=1",
            Tools.LAUNCHER,
            "--oracle",
            ORACLE,
            "--max-calls=0",
            "--run-dir=run"));
    assertThat(folder.resolve("run/run.json"))
        .content()
        .contains("TRITON_DEBUG")
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          2 | --quiet                            | no test given
          2 | --oracle,missing.sh                | missing.sh: no such file
          2 | no.mlir,--,true                    | no.mlir: no such file
          2 | my input.mlir,-o,my input.mlir,--,false | would overwrite
          2 | --run-dir,.,--,false               | a run is never overwritten
          2 | --timeout,soon,--,false            | 'soon' is not a duration
          2 | --only-edits,nope,--,false         | no edit is called 'nope'
          2 | --keep,nope,--,false               | --keep 'nope' matches no op
          3 | --interesting,exit-zero,--,false   | result:  exit 1
          3 | --,true                            | It may ignore the candidate
          2 | --test,t.sh                        | reduce FILE --oracle SCRIPT
          2 | t.sh,my input.mlir                 | reduce FILE --oracle SCRIPT
          2 | -opt-reduction-pass=a,--,false     | Unknown option: '-opt-reduction-pass=a'
          2 | --oracel,t.sh                      | start alike: --oracle
          2 | --oracle,t.sh ARG                  | with --oracle-arg
          2 | --,my input.mlir                   | write ./my input.mlir
          """)
  void mistakesGetAMessageAndLeaveNothingBehind(int status, String arguments, String message)
      throws Exception {
    Tools.Result run = Tools.reduce(folder, arguments.split(",", -1));
    assertThat(run.err()).contains(message).doesNotContain("\tat ");
    assertThat(run.status()).isEqualTo(status);
    assertThat(folder.toFile().list()).containsExactly("my input.mlir");
  }

  @Test
  void aPatternThatOverflowsTheStackIsBadInput() throws Exception {
    Tools.Result run =
        Tools.reduce(folder, "--match", "1(.|\\n)*BOOM", "--", "sh", "-c", "seq 200000 # {}");
    assertThat(run.err()).contains("overflowed the stack", "--match", "(?s).*");
    assertThat(run.status()).isEqualTo(2);
  }

  @Test
  void checkReportsEachFile() throws Exception {
    Files.writeString(folder.resolve("bad.mlir"), "x.a\nx.b %gone\n");
    Tools.Result plain = Tools.reduce(folder, "check", "my input.mlir", "bad.mlir");
    assertThat(plain)
        .isEqualTo(
            new Tools.Result(
                1,
                "my input.mlir: ok, 42 ops\n",
                "bad.mlir:2:5: %gone is not defined\nx.b %gone\n    ^\n"));
    assertThat(Tools.reduce(folder, "check", "--json", "bad.mlir").out())
        .startsWith(
            "{\"file\":\"bad.mlir\",\"ok\":false,\"ops\":2,\"op_counts\":{\"x.a\":1,\"x.b\":1}");
  }

  @Test
  void withoutLinuxsToolsItFallsBackAndSaysWhatIsLost() throws Exception {
    Path broken = Files.createDirectory(folder.resolve("broken"));
    Tools.script(broken.resolve("unshare"), "exit 127");
    Tools.script(broken.resolve("setsid"), "exit 127");
    Tools.Result run =
        Tools.run(
            folder,
            "",
            List.of(
                "env",
                "PATH=" + broken + ":" + System.getenv("PATH"),
                Tools.LAUNCHER,
                "--oracle",
                ORACLE,
                "--max-calls=5"));
    assertThat(run.err()).contains("unshare and setsid do not work here");
    assertThat(Tools.ops(folder.resolve("my input.reduced.mlir"))).isLessThan(20);
  }
}
