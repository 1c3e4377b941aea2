package dev.irreduce.reducer.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineTest {
  private static final String NESTED =
      "builtin.module(inline{default-pipeline={cse, sccp} x='a"
          + " b'},func.func(cse,scf.for(a)),gpu.module(b),c)";

  @Test
  void anyPassOrOptionCanGoFromANestedPipeline() {
    Pipeline pipeline = Pipeline.parse("p", NESTED.replace(",func", " ,\n func"));
    assertThat(pipeline).hasToString(NESTED);
    assertThat(pipeline.options()).containsExactly("default-pipeline={cse, sccp}", "x='a b'");
    assertThat(pipeline.keeping(i -> i % 2 == 0).keepingOptions(i -> i == 1))
        .hasToString("builtin.module(inline{x='a b'},func.func(scf.for(a)),c)");
    assertThat(Pipeline.parse("p", "builtin.module(func.func(),cse)"))
        .hasToString("builtin.module(cse)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          m(cse,f(a) | p:1:2: this '(' is never closed; add ')'
          cse)       | p:1:4: this ')' closes nothing
          a,,b       | p:1:3: expected the name of a pass
          m(a,)      | p:1:5: expected the name of a pass
          --cse      | p:1:1: expected the name of a pass, without dashes before it
          a b        | p:1:3: expected ',' between passes
          a{x=1      | p:1:2: this '{' is never closed; add '}'
          a{x={1} y={ | p:1:11: this '{' is never closed; add '}'
          a{x}}      | p:1:5: expected ',' between passes
          a,         | p:1:3: expected the name of a pass
          m(-a)      | p:1:3: expected the name of a pass, without dashes before it
          m(a)(b)    | p:1:5: expected ',' between passes
          a,m(       | p:1:4: this '(' is never closed; add ')'
          )          | p:1:1: this ')' closes nothing
          a{x='1}    | p:1:5: this quote is never closed
          """)
  void aMalformedPipelineGetsThePlaceAndTheCause(String text, String message) {
    assertThatThrownBy(() -> Pipeline.parse("p", text))
        .isInstanceOf(ParseException.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void theOptionsOfAFlagAreCheckedToo() {
    assertThatThrownBy(() -> OptCommand.parse(List.of("my-opt", "--a=x=1}"), ""))
        .hasMessageStartingWith("--a:1:4: this '}' closes nothing");
    assertThatThrownBy(() -> OptCommand.parse(List.of("my-opt", "--a=x={1"), ""))
        .hasMessageStartingWith("--a:1:3: this '{' is never closed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"m(", "a{"})
  void endlessNestingIsAnErrorAndNoCrash(String opening) {
    assertThatThrownBy(() -> Pipeline.parse("p", opening.repeat(100_000)))
        .isInstanceOf(ParseException.class)
        .hasMessageContaining("nested too deeply");
  }

  @Test
  void aToolsOptionsAreNotPasses() {
    OptCommand command =
        OptCommand.parse(
            List.of(
                "my-opt",
                "--mlir-disable-threading",
                "-cse",
                "--backend=cpu",
                "--inline=a=1 b=2",
                "{}",
                "-o",
                "out"),
            "  --backend=<string>  - Which\n      --cse  - A pass\n");
    assertThat(command.pipeline()).hasToString("cse,inline{a=1 b=2}");
    assertThat(command.with(command.pipeline().part(1, 2)).printing().words())
        .containsExactly(
            "my-opt", "--mlir-disable-threading", "--inline=a=1 b=2", "--backend=cpu", "{}");
    assertThat(
            OptCommand.parse(List.of("my-opt", "{}", "--pass-pipeline", "m(a)", "--own"), "")
                .words())
        .containsExactly("my-opt", "{}", "--pass-pipeline=m(a)", "--own");
  }

  @Test
  void aReproducersSettingsGoAndItsBlobsStay() {
    String blobs = "  dialect_resources: {\n    builtin: {\n      w: \"0x04\"\n    }\n  }";
    String settings =
        """
          external_resources: {
            mlir_reproducer: {
              pipeline: "builtin.module(a{s=\\22x y\\22}, b)",
              disable_threading: true,
              verify_each: true
            }
          }
        """;
    Reproducer both =
        Reproducer.in(Source.of("r", "x.a\n{-#\n" + blobs + ",\n" + settings + "#-}\n"))
            .orElseThrow();
    assertThat(both.ir().text()).isEqualTo("x.a\n{-#\n" + blobs + "\n#-}\n");
    assertThat(both.pipeline()).hasToString("builtin.module(a{s=\"x y\"},b)");
    assertThat(both.flags()).containsExactly("--mlir-disable-threading");
    assertThat(
            Reproducer.in(Source.of("r", "x.a\n{-#\n" + settings + "#-}\n"))
                .orElseThrow()
                .ir()
                .text())
        .isEqualTo("x.a\n");
    assertThatThrownBy(
            () ->
                Reproducer.in(
                    Source.of(
                        "r", "x.a\n{-#\n" + settings.replaceFirst("a\\{.*\\)", "a,,b)") + "#-}\n")))
        .hasMessageStartingWith("r:5:35: expected the name of a pass");
  }

  @Test
  void theInputOfAFailedNestedPassIsTheLastDumpOfItsOwnFunction() {
    DumpLog log =
        new DumpLog(
            Source.of(
                "log",
                """
                // -----// IR Dump After CSE (cse) //----- //
                #map = affine_map<() -> ()>
                func.func @f() {
                  return
                }
                in.mlir:1:1: warning: something
                // -----// IR Dump After CSE (cse) //----- //
                func.func @g() {
                  return
                }
                // -----// IR Dump After Peel Failed (peel) //----- //
                "func.func"() <{sym_name = "f"}> ({
                }) : () -> ()
                """));
    DumpLog.Failure failure = log.failure().orElseThrow();
    assertThat(failure.flag()).isEqualTo("peel");
    assertThat(log.ir(failure.input()).text())
        .isEqualTo("#map = affine_map<() -> ()>\nfunc.func @f() {\n  return\n}\n");
    assertThat(log.called("cse")).extracting(DumpLog.Section::line).containsExactly(1, 7);
  }

  @Test
  void aCrashIsInThePassOfTheLastDumpBeforeOne() {
    String dumps =
        """
        // -----// IR Dump Before A (a) ('builtin.module' operation) //----- //
        module {
        }
        // -----// IR Dump Before B (b) ('tt.func' operation: @k(1)) //----- //
        module {
          x.second
        }
        #loc = loc(unknown)
        """;
    assertThat(new DumpLog(Source.of("log", dumps)).failure()).isEmpty();
    DumpLog log =
        new DumpLog(
            Source.of(
                "log",
                dumps
                    + """
                    python: B.cpp:1: void run(): Assertion `x' failed.
                    module {
                      x.first
                    }

                    {-#
                      external_resources: {
                        mlir_reproducer: {
                          pipeline: "builtin.module(a, b{n=1})"
                        }
                      }
                    #-}
                    Traceback (most recent call last):
                    """));
    assertThat(log.failure().orElseThrow().flag()).isEqualTo("b");
    assertThat(log.ir(log.failure().orElseThrow().input()).text())
        .isEqualTo("module {\n  x.second\n}\n#loc = loc(unknown)\n");
    assertThat(log.reproducer().orElseThrow().ir().text()).isEqualTo("module {\n  x.first\n}\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(anonymous namespace)::Mine",
        "{anonymous}::Mine",
        "`anonymous namespace'::Mine",
        "a::(anonymous namespace)::b::Mine",
        "main(int, char**)::Mine",
        "a::Outer<int>::Mine",
        "a::Mine<mlir::func::FuncOp, (a::Mode)1>"
      })
  void aPassMayBeNamedByAnyCppType(String type) {
    for (String rest :
        List.of(
            " Failed (mine)", " Failed: mine{a=b::c}", " Failed (mine) ('x.f' operation: @f)")) {
      DumpLog log =
          new DumpLog(
              Source.of("a.log", "// -----// IR Dump After " + type + rest + " //----- //\r\n"));
      assertThat(log.trouble().orElseThrow().pass()).isEqualTo("Mine");
      assertThat(log.called("mine")).hasSize(1).isEqualTo(log.called(type));
      assertThat(log.sections().get(0).flag())
          .isEqualTo(rest.contains("{") ? "mine{a=b::c}" : "mine");
    }
  }
}
