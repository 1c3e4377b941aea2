package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A jar that is built here, on the command line. */
class PluginIT {
  private static final String SOURCE =
      """
      import dev.irreduce.oracles.*;
      import dev.irreduce.parser.*;
      import dev.irreduce.reducer.*;
      import java.util.*;

      public class Mine implements Plugin, Pass, Listener {
        public List<Pass> passes() { return List.of(this); }
        public List<Listener> listeners() { return List.of(this); }
        public Facts facts(Facts known) {
          return known.plus("mine", "dialect my\\nop kernel : function default-dialect=my\\n");
        }
        public Optional<Oracle> oracle(String name, List<String> words) {
          return name.equals("has")
              ? Optional.of(Oracle.of(ir -> words.stream().allMatch(ir::contains)))
              : Optional.empty();
        }

        public String name() { return "unfuse"; }
        public String description() { return "Take a fused op apart"; }
        public List<Edit> propose(Program program) {
          return program.ops().stream()
              .filter(op -> op.name().equals("my.fused_add"))
              .map(op -> Edit.of("fusion does not matter", Tag.RELAX, Change.replace(op, "my.add")))
              .toList();
        }

        public void started(int ops, int bytes, int calls) { System.err.println("mine is listening"); }

        public static class Throws implements Plugin {
          public Throws() { throw new IllegalStateException("no licence"); }
        }
      }
      """;

  @TempDir static Path built;
  @TempDir Path folder;

  @BeforeAll
  static void compile() throws IOException {
    Jdk.compile(built, "Mine", SOURCE);
  }

  @BeforeEach
  void prepare() throws IOException {
    Files.writeString(folder.resolve("in.mlir"), "my.first\nmy.second\nmy.fused_add\nmy.last\n");
    jar("my.jar", "Mine");
  }

  private void jar(String name, String provider) throws IOException {
    Path services = Files.createDirectories(built.resolve("META-INF/services"));
    Files.writeString(services.resolve(Plugin.class.getName()), provider);
    Jdk.jar(built, folder.resolve(name));
  }

  private Tools.Result reduce(int status, String line) throws Exception {
    Tools.Result result = Tools.reduce(folder, line.split(" "));
    assertThat(result.status()).as(result.out() + result.err()).isEqualTo(status);
    assertThat(result.err()).doesNotContain("internal error", "\tat ");
    return result;
  }

  @Test
  void itsPassAndListenerWorkBesideAScript() throws Exception {
    Tools.script(folder.resolve("test.sh"), "grep -q add \"$1\"");
    assertThat(reduce(0, "in.mlir --plugin my.jar --oracle test.sh").err())
        .contains("mine is listening");
    assertThat(folder.resolve("in.reduced.mlir")).content().isEqualToIgnoringWhitespace("my.add");
  }

  @Test
  void itsPassIsListed() throws Exception {
    assertThat(reduce(0, "--plugin my.jar --list-edits").out())
        .containsPattern("(?m)^unfuse +Take a fused op apart$");
  }

  @Test
  void itsFactsWinOverThoseOfAFile() throws Exception {
    Files.writeString(folder.resolve("k.mlir"), "my.kernel @k() {\n  %0 = make : i32\n}\n");
    Files.writeString(
        folder.resolve("f"), "dialect my\nop kernel : function default-dialect=other\n");
    assertThat(reduce(0, "check --json k.mlir --facts f").out()).contains("other.make");
    assertThat(reduce(0, "check --json k.mlir --plugin my.jar --facts f").out())
        .contains("my.make");
  }

  @Test
  void aRunWithItsOracleResumesAndVerifiesFromAnotherFolder(@TempDir Path elsewhere)
      throws Exception {
    reduce(
        0,
        "in.mlir --plugin my.jar --plugin-oracle has --oracle-arg add --max-calls 1 --run-dir run");
    Evidence run = Evidence.open(folder.resolve("run"));
    assertThat(run.ending()).contains(Ending.BUDGET_SPENT);

    for (String command : List.of("resume", "verify")) {
      Tools.Result result = Tools.reduce(elsewhere, command, run.folder().toString());
      assertThat(result.status()).as(result.err()).isZero();
    }
    assertThat(run.steps()).extracting(Step::pass).contains("unfuse");
    assertThat(folder.resolve("in.reduced.mlir")).content().isEqualToIgnoringWhitespace("my.add");
  }

  @Test
  void aRunDoesNotResumeWithAChangedOracle() throws Exception {
    reduce(
        0,
        "in.mlir --plugin my.jar --plugin-oracle has --oracle-arg add --max-calls 1 --run-dir run");
    jar("my.jar", "# Built again.\nMine");
    assertThat(reduce(2, "resume run").err()).contains("my.jar", "has changed");
  }

  @Test
  void anOracleThatNoPluginHasIsNamed() throws Exception {
    assertThat(reduce(2, "in.mlir --plugin my.jar --plugin-oracle lacks").err())
        .contains("no --plugin has an oracle called 'lacks'");
  }

  @Test
  void aJarThatIsMissingOrNoPluginIsNamed(@TempDir Path empty) throws Exception {
    Jdk.jar(empty, folder.resolve("empty.jar"));
    assertThat(reduce(2, "in.mlir --plugin absent.jar -- false").err())
        .contains("absent.jar: no such file");
    assertThat(reduce(2, "in.mlir --plugin empty.jar -- false").err())
        .contains("empty.jar: is no plugin", "META-INF/services");
  }

  @Test
  void aBrokenProviderIsNamedWithItsCause() throws Exception {
    jar("lost.jar", "Lost");
    jar("throws.jar", "Mine$Throws");
    assertThat(reduce(2, "in.mlir --plugin lost.jar -- false").err())
        .contains("lost.jar: a plugin cannot be loaded", "Lost");
    assertThat(reduce(2, "in.mlir --plugin throws.jar -- false").err())
        .contains("throws.jar: a plugin cannot be loaded", "no licence");
  }
}
