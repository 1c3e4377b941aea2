package dev.irreduce.reducer.internal.semantics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.Type;
import dev.irreduce.reducer.Data;
import dev.irreduce.reducer.Evaluation;
import dev.irreduce.reducer.Interpreter;
import dev.irreduce.reducer.Plugin;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.internal.cli.InProcess;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The interpreter as the library and the command line offer it. */
class InterpreterTest {
  private static final Type I32 = Type.parse("i32");
  private static final String FOREVER = "cf.br ^again\n^again:\ncf.br ^again";

  @TempDir Path folder;

  private static String function(String body) {
    return "func.func @main() {\n" + body + "\n}\n";
  }

  private static Evaluation run(Interpreter interpreter, String body) throws InterruptedException {
    return interpreter.run(Program.parse("a.mlir", function(body)), "main");
  }

  private Tools.Result eval(String text, String... options) throws IOException {
    Path file = Files.writeString(folder.resolve("a.mlir"), text);
    return InProcess.reduce(Stream.concat(Stream.of("eval", file), Stream.of(options)).toArray());
  }

  @Test
  void takesArgumentsAndShowsEachResultToAnObserver() throws Exception {
    Program program =
        Program.parse(
            "a.mlir",
            "func.func @f(%x: i32) -> i32 {\n%y = arith.muli %x, %x : i32\nreturn %y : i32\n}");
    Map<String, List<Object>> seen = new HashMap<>();
    Evaluation evaluation =
        Interpreter.standard()
            .withObserver((op, results) -> seen.put(op.name(), results))
            .run(program, "f", Data.of(I32, 7));
    Data square = Data.of(I32, BigInteger.valueOf(49));
    assertThat(evaluation.results()).containsExactly(square);
    assertThat(seen).isEqualTo(Map.of("arith.muli", List.of(square)));
    assertThat(Interpreter.standard().run(program, "f").problems().get(0).message())
        .isEqualTo("cannot run func.func: @f takes 1 argument, but is given 0");
    assertThatThrownBy(() -> new Data(I32, List.of(2), List.of(1), List.of(0.0)))
        .hasMessageContaining("do not fit");
  }

  /** A dialect with a kind of value of its own, a region and undefined behaviour. */
  private static final String PLUGIN =
      """
      import dev.irreduce.parser.Type;
      import dev.irreduce.reducer.*;
      import java.util.*;

      public class Words implements Plugin {
        public Map<String, OpMeaning> meanings() {
          return Map.of(
              "word.make", call -> List.of(call.op().attribute("text").orElseThrow()),
              "word.length", call ->
                  List.of(Data.of(Type.parse("i32"), ((String) call.operands().get(0)).length())),
              "word.with", call -> call.runRegion(0, call.operands()),
              "word.fail", call -> { throw call.undefined("fails"); });
        }
      }
      """;

  @Test
  void aPluginAddsADialect() throws Exception {
    String text =
        function(
            """
            %w = "word.make"() {text = 12345} : () -> !word.w
            %n = "word.with"(%w) ({
            ^bb0(%v: !word.w):
              %length = "word.length"(%v) : (!word.w) -> i32
              scf.yield %length : i32
            }) : (!word.w) -> i32
            vector.print %n : i32
            "word.fail"() : () -> ()
            return\
            """);
    Path services = Files.createDirectories(folder.resolve("plugin/META-INF/services"));
    Files.writeString(services.resolve(Plugin.class.getName()), "Words");
    Path source = Files.writeString(folder.resolve("plugin/Words.java"), PLUGIN);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-cp",
                    System.getProperty("java.class.path"),
                    source.toString()))
        .isZero();
    Tools.Result result = eval(text, "--plugin", folder.resolve("plugin").toString());
    assertThat(result.out()).as(result.err()).isEqualTo("5\n");
    assertThat(result.err()).contains("a.mlir:9:1: undefined behaviour: word.fail fails");
    assertThat(result.status()).isEqualTo(1);

    Tools.Result without = eval(text);
    assertThat(without.err()).contains("a.mlir:2:6: ", "does not know word.make");
    assertThat(without.status()).isEqualTo(2);
    assertThat(Interpreter.standard().withOps(Map.of("word.make", call -> List.of())).ops())
        .contains("word.make", "arith.addi");
  }

  @Test
  void theCommandPrintsResultsOrJson() throws Exception {
    String text =
        """
        func.func @third() -> f32 {
          %one = arith.constant 1.0 : f32
          %three = arith.constant 3.0 : f32
          %r = arith.divf %one, %three : f32
          return %r : f32
        }
        """;
    assertThat(eval(text, "--entry", "third")).isEqualTo(new Tools.Result(0, "3.333333e-01\n", ""));
    JsonNode json = new ObjectMapper().readTree(eval(text, "--entry", "third", "--json").out());
    assertThat(json.at("/status").asText()).isEqualTo("finished");
    assertThat(json.at("/results/0/values/0").doubleValue()).isEqualTo(1 / 3f);
    assertThat(json.at("/results/0/bounds/0").doubleValue()).isBetween(1e-8, 1e-6);
    assertThat(eval(text).err()).contains("defines no function @main");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%a = arith.addi %gone, %gone : i32",
        "%a = arith.constant 1 : i32\n%b = arith.addi %a : i32",
        "%a = arith.constant dense<[1, 2]> : vector<3xi8>",
        "%a = tensor.empty() : tensor<2xcomplex<f32>>"
      })
  void anInvalidOrUnsupportedProgramIsRefusedWithItsPlace(String body) throws Exception {
    Tools.Result result = eval(function(body + "\nreturn"));
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err())
        .contains("a.mlir:" + (1 + body.lines().count()) + ":")
        .doesNotContain("Exception");
  }

  @Test
  void limitsEndWhatWouldNotEnd() throws Exception {
    assertThat(eval(function(FOREVER), "--max-steps", "1000").err())
        .contains("limit of 1000 steps");
    String leaks = "cf.br ^again\n^again:\n%m = memref.alloc() : memref<1000xf32>\ncf.br ^again";
    assertThat(eval(function(leaks), "--max-memory", "1").err()).contains("memory limit");
    String frees = leaks.replace(">\n", ">\nmemref.dealloc %m : memref<1000xf32>\n");
    assertThat(eval(function(frees), "--max-memory", "1", "--max-steps", "1000000").err())
        .contains("steps");
    assertThat(
            run(Interpreter.standard(), "%t = tensor.empty() : tensor<100000x100000xf32>\nreturn")
                .status())
        .isEqualTo(Evaluation.Status.OVER_LIMIT);
    assertThat(
            run(Interpreter.standard(), "call @main() : () -> ()\nreturn")
                .problems()
                .get(0)
                .message())
        .contains("nest deeper");
  }

  @Test
  void deepNestingRuns() throws Exception {
    String nested =
        "%t = arith.constant true\n"
            + "scf.if %t {\n".repeat(5000)
            + "vector.print %t : i1\n"
            + "}\n".repeat(5000);
    assertThat(run(Interpreter.standard(), nested + "return").output()).isEqualTo("1\n");
  }

  @Test
  void anInterruptEndsAnEvaluation() {
    Thread caller = Thread.currentThread();
    Interpreter endless =
        Interpreter.standard()
            .withStepLimit(Long.MAX_VALUE)
            .withObserver((op, results) -> caller.interrupt());
    assertThatThrownBy(() -> run(endless, "%t = arith.constant true\n" + FOREVER))
        .isInstanceOf(InterruptedException.class);
  }
}
