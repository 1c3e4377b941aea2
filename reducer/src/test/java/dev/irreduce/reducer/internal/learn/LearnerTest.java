package dev.irreduce.reducer.internal.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.Loader;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.pass.Passes;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.SearchOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LearnerTest {
  private static final String PRIVATE =
      """
      my.func @f(%p: !my.ref<f32>, %x: f32, %n: index) -> f32 {
        %a = my.local f32 {name = "a"}
        %b = my.local f32 {name = "b"}
        %c = my.local f32 {name = "c"}
        %u = my.undef i8
        %k = my.const 7 : i32
        my.use(%a, %u, %k) : (!my.ref<f32>, i8, i32) -> ()
        %v = my.peek %p : !my.ref<f32>
        %w = my.add %x, %x : f32
        %s = my.add %v, %w : f32
        my.each %i = %n to %n {
          my.each.part
          my.each.part
          my.each.part
        }
        my.return %s : f32
      }
      """;

  @TempDir Path folder;

  private static Program read(String text, FactTable facts) {
    return Program.parse(Source.of("a.mlir", text), facts);
  }

  private List<Path> file(String text) throws Exception {
    return List.of(Files.writeString(folder.resolve("a.mlir"), text));
  }

  @Test
  void aPrivateDialectIsLearntFromItsExamples() throws Exception {
    String learnt = Loader.standard().learn(file(PRIVATE));
    assertThat(learnt.lines())
        .contains(
            "guess op peek : result=element(first)",
            "guess op local : result=!my.ref<bare>",
            "guess op local : requires=name",
            "guess op return : return",
            "guess op func : function returns=my.return",
            "guess op const : constant",
            "guess op use : ordinary",
            "guess op each : induction=last|'index'",
            "guess op each.part : inside=my.each",
            "guess stand-in poison .* => my.undef $type",
            "guess stand-in any i(8|16|32|64) => my.const 1 : $type")
        .noneMatch(line -> line.contains("=> my.local"));
    Facts guessed = Facts.none().plus("my.facts", learnt);
    assertThat(guessed.traits("my.return")).isEmpty();
    assertThat(Facts.none().plus("again", guessed.text()).text())
        .isEqualTo(guessed.text())
        .contains("guess op peek", "guess stand-in poison");
    assertThat(Facts.none().plus("my.facts", learnt.replace("\nguess ", "\n")).traits("my.return"))
        .contains("terminator");
  }

  @Test
  void anOpInGenericSyntaxGivesAStandInInThatSyntax() {
    String generic =
        """
        %0 = "my.const"() <{value = 7 : i32}> : () -> i32
        %1 = "my.undef"() : () -> f32
        "my.use"(%0, %1) : (i32, f32) -> ()
        """;
    assertThat(Learner.guessesAbout(read(generic, FactTable.none())).text().lines())
        .contains(
            "guess stand-in any i(8|16|32|64) => \"my.const\"() <{value = 1 : $type}> : () ->"
                + " $type",
            "guess stand-in poison .* => \"my.undef\"() : () -> $type");
  }

  @Test
  void statedFactsLeaveNothingToGuess() {
    Program known = read(PRIVATE, FactTable.bundled().plus("my", "dialect my\nop * : effects"));
    assertThat(Learner.taught(known)).isSameAs(known);
  }

  @Test
  void aGuessEarnsNoBetterTag() {
    Function<Program, List<String>> trustedEdits =
        program -> {
          EditContext context =
              new EditContext(program, new EditPolicy(program, EnumSet.allOf(Tag.class), false));
          return Passes.all().stream()
              .flatMap(pass -> pass.propose(context).stream())
              .filter(edit -> edit.tag() != Tag.RELAX && edit.hypothesis().contains("my."))
              .map(edit -> edit.hypothesis() + " " + edit.tag())
              .toList();
        };
    String hopeful = "dialect my\nguess op use local const each.part : pure total constant";
    assertThat(trustedEdits.apply(read(PRIVATE, FactTable.bundled().plus("my", hopeful))))
        .isEqualTo(trustedEdits.apply(read(PRIVATE, FactTable.bundled())));
  }

  /** The hypotheses of the candidates in a search with this oracle. */
  private static List<String> tried(Program input, Function<String, Verdict> judge) {
    Oracle oracle = candidate -> Outcome.of(judge.apply(candidate.text()), "");
    Journal journal = new Journal();
    List<String> tried = new ArrayList<>();
    journal.listen(
        (attempt, proposal) -> {
          if (attempt.tag() != Tag.OBSERVE) {
            tried.add(attempt.hypothesis());
          }
        });
    new Search(input, oracle, Outcome.of(Verdict.SURVIVES, ""), journal, SearchOptions.DEFAULT)
        .run();
    return tried;
  }

  @Test
  void aGuessedTerminatorIsNotDeleted() {
    Program input = read("my.func @f() {\n  my.bug\n  my.done\n}\n", FactTable.bundled());
    Function<String, Verdict> judge =
        text -> text.matches("(?s).*@f.*my.bug.*my.done.*") ? Verdict.SURVIVES : Verdict.DISAPPEARS;
    assertThat(tried(input, judge)).contains("my.done is not needed");
    assertThat(tried(Learner.taught(input), judge)).doesNotContain("my.done is not needed");
  }

  @Test
  void aMistakeIsNotRepeatedOnEveryOp() {
    String op = "my.bug {key = 0}\n";
    List<String> tried =
        tried(
            read(op.repeat(8), FactTable.bundled()),
            text ->
                text.split("my.bug", -1).length != 9
                    ? Verdict.DISAPPEARS
                    : text.split("key", -1).length == 9 ? Verdict.SURVIVES : Verdict.INVALID);
    assertThat(tried).filteredOn(each -> each.startsWith("key on")).hasSizeBetween(2, 7);
  }

  @Test
  void aWrapperIsNotPartedFromItsLoop() {
    Program input =
        read(
            """
            func.func @f(%n: i32) {
              omp.wsloop {
                omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
                  omp.yield
                }
              }
              return
            }
            """,
            FactTable.bundled());
    List<String> texts = new ArrayList<>();
    tried(input, text -> texts.add(text) ? Verdict.DISAPPEARS : Verdict.INVALID);
    assertThat(texts)
        .isNotEmpty()
        .allMatch(text -> text.contains("omp.wsloop") == text.contains("omp.loop_nest"));
  }

  @Test
  void theToolGivesTypesAndTellsRequiredAttributesFromCommonOnes() throws Exception {
    Tools.need("mlir-opt-22", "--version");
    String text =
        """
        func.func @f(%t: tensor<2x2xf32>, %i: index) {
          %d = tensor.dim %t, %i : tensor<2x2xf32>
          %m = tosa.reduce_sum %t {axis = 0 : i32, note} : (tensor<2x2xf32>) -> tensor<1x2xf32>
          return
        }
        """;
    // The tool puts a module around what it prints, which must be known to be one.
    Facts few = Facts.none().plus("few", "top-level builtin\ndialect builtin\nop module : module");
    Loader blind = Loader.standard().withFacts(few);
    assertThat(blind.withOpt("mlir-opt-22").learn(file(text)))
        .contains(
            "opt tool: it prints such result types.\nguess op dim : result='index'\n",
            "guess op reduce_sum : requires=axis\n");
  }

  @Test
  void aMissingToolIsNamed() {
    assertThatThrownBy(() -> Loader.standard().withOpt("no-such-opt").learn(file(PRIVATE)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("no-such-opt");
  }

  @Test
  void theOptToolIsFoundBesideTheCommand() throws Exception {
    for (String name : List.of("tco", "fir-opt", "my-compile", "my-opt")) {
      assertThat(
              Files.writeString(folder.resolve(name), "#!/bin/sh\n").toFile().setExecutable(true))
          .isTrue();
    }
    try (Sandbox sandbox = Sandbox.open(SandboxOptions.local(folder, false), "a.mlir")) {
      TestCommand tco = TestCommand.command(List.of(folder + "/tco"), Optional.empty());
      TestCommand mine = TestCommand.command(List.of(folder + "/my-compile"), Optional.empty());
      assertThat(OptTool.beside(tco, "%0 = fir.undefined i8", sandbox).map(OptTool::name))
          .contains(folder + "/fir-opt");
      assertThat(OptTool.beside(tco, "%0 = other.op", sandbox)).isEmpty();
      assertThat(OptTool.beside(mine, "", sandbox).map(OptTool::name)).contains(folder + "/my-opt");
    }
  }
}
