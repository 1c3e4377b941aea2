package dev.irreduce.reducer.internal.triage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.internal.cli.InProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TriageIT {
  private static final int KILLS = 20;

  @TempDir Path folder;

  @Test
  void realFailuresAreToldApart() throws Exception {
    Tools.need("mlir-opt-22", "--version");
    List<Object> words = new ArrayList<>(List.of("triage", "--run-lines", "--max-calls", "0"));
    Pile pile = new Pile(folder);
    for (String number : "003 012 015 002 004 016 043 000 036 078".split(" ", -1)) {
      words.add(Tools.ROOT.resolve("testdata/triage/pile/f" + number + ".mlir"));
    }
    words.addAll(List.of("--run-dir", pile.run));
    assertThat(InProcess.reduce(words.toArray()).status()).isZero();
    assertThat(pile.groups().values().stream().map(Set::copyOf))
        .containsExactlyInAnyOrder(
            Set.of("f003.mlir", "f012.mlir"),
            Set.of("f015.mlir"),
            Set.of("f002.mlir", "f004.mlir"),
            Set.of("f016.mlir"),
            Set.of("f043.mlir"),
            Set.of("f000.mlir"),
            Set.of("f036.mlir"),
            Set.of("f078.mlir"));
    assertThat(pile.groups())
        .containsEntry("PASS", List.of("f036.mlir"))
        .containsEntry("INVALID", List.of("f078.mlir"));
  }

  @Test
  void aHangIsABugOfItsPass() throws Exception {
    Pile pile = new Pile(folder).add("a.mlir", "--a --spin", "spin").add("b.mlir", "--a", "x");
    JsonNode json = pile.json("--run-lines", "--timeout", "1s", "--max-time", "5s", "--jobs", "4");
    assertThat(json.at("/bugs/0/pass").asText()).isEqualTo("spin");
    assertThat(pile.groups()).containsEntry("PASS", List.of("b.mlir"));
  }

  @Test
  void aCrashThatHangsAsItsReductionStartsDoesNotHoldUpTheNight() throws Exception {
    Pile pile = new Pile(folder).add("a.mlir", "--a", "x", "fold");
    Path once = folder.resolve("once");
    // Only a reduction makes the folder "tries".
    pile.rebuild(
        "for pass in $passes; do",
        "[ -e %s/tries ] && mkdir %s && sleep 600\nfor pass in $passes; do"
            .formatted(pile.run, once));
    assertThat(pile.json("--run-lines").at("/bugs/0/failure").asText()).contains("SIGSEGV");
    assertThat(once).exists();
    assertThat(pile.run.resolve("bug-001/report.md")).content().contains("SIGSEGV", "to 1 op");
  }

  private Pile filled(String name) throws IOException {
    return new Pile(Files.createDirectory(folder.resolve(name)))
        .add("fold1.mlir", "--a --b", "x", "y", "fold")
        .add("fold2.mlir", "--b", "z", "fold")
        .add("both1.mlir", "--a --lower", "x", "both", "y")
        .add("both2.mlir", "--lower-more", "both", "x")
        .add("left.mlir", "--break", "x", "left")
        .add("right.mlir", "--break", "x", "y", "right")
        .add("passes.mlir", "--a", "x")
        .add("invalid.mlir", "--a", "bad");
  }

  @Test
  void aTriageThatIsKilledTwentyTimesEndsWithTheSameGroups() throws Exception {
    Pile calm = filled("calm");
    // A resumed reduction would ask its helping opt tool again, which blurs the count of calls.
    calm.json("--run-lines", "--no-opt");
    int calls = calm.calls().size();

    // The tool stops at every so many calls until the triage is killed, and is then left alone.
    Pile killed = filled("killed");
    Path stop = killed.tool.resolveSibling("stop");
    Path waiting = killed.tool.resolveSibling("waiting");
    killed.rebuild(
        "refuse() {",
        "[ $(wc -l <\"$0.calls\") != $(cat %s) ] || { : >%s; sleep 600; }\nrefuse() {"
            .formatted(stop, waiting));
    int made = 0;
    for (int kill = 0; kill < KILLS; kill++) {
      Files.writeString(stop, Integer.toString(calls / KILLS + 1));
      Process triage =
          new ProcessBuilder(
                  Tools.LAUNCHER,
                  "triage",
                  "files",
                  "--run-dir",
                  "bugs",
                  "--run-lines",
                  "--no-opt",
                  "--no-twin")
              .directory(killed.run.getParent().toFile())
              .redirectErrorStream(true)
              .redirectOutput(folder.resolve("log").toFile())
              .start();
      try {
        while (!Files.deleteIfExists(waiting)) {
          assertThat(triage.isAlive()).as(Files.readString(folder.resolve("log"))).isTrue();
          Thread.sleep(20);
        }
      } finally {
        triage.destroyForcibly().waitFor();
      }
      made += killed.calls().size() - 1;
    }
    Files.writeString(stop, "0");
    assertThat(killed.json("--run-lines", "--no-opt").get("new").asInt()).isEqualTo(4);
    assertThat(killed.groups()).containsExactlyEntriesOf(calm.groups());
    // A candidate with an error takes two runs, and a kill between them loses the first.
    assertThat(made + killed.calls().size()).isLessThanOrEqualTo(calls + KILLS);
  }
}
