package dev.irreduce.reducer.internal.triton.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Evaluation;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.Interpreter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KernelLaunchTest {
  private static final String CUSTOM =
      "tt.func public @k(%x: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %n: !tt.ptr<i32>"
          + " loc(\"n\")) {\n"
          + "  tt.return\n"
          + "}\n";
  private static final String GENERIC =
      """
      "tt.func"() <{function_type = (!tt.ptr<f32>, !tt.ptr<i32>) -> (), sym_name = "k"}> ({
      ^bb0(%x: !tt.ptr<f32>, %n: !tt.ptr<i32>):
        "tt.return"() : () -> ()
      }) : () -> ()
      """;

  private final KernelLaunch launch = SmallKernels.launch(2);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {CUSTOM, GENERIC})
  void marksTieArgumentsToTheirData(String text) {
    Program marked = launch.mark(Program.parse("k", text));
    assertThat(launch.fitTo(marked).arguments()).isEqualTo(launch.arguments());
    assertThat(KernelLaunch.unmark(marked).source().text().replace("arg_attrs = [{}, {}], ", ""))
        .isEqualTo(text);
  }

  @Test
  void anAddedArgumentGetsTheSameMadeUpDataEachTime() {
    Program edited =
        Program.parse(
            "k",
            "tt.func @k(%a: !tt.ptr<f16>, %n: !tt.ptr<i32> {reduce.arg = \"n\"}, %b: !tt.ptr<f16>,"
                + " %c: i32) {\n"
                + " tt.return\n"
                + "}");
    KernelLaunch fitted = launch.fitTo(edited);
    assertThat(fitted.storages())
        .containsOnlyKeys("made-up-f16-0.bin", "n.bin", "made-up-f16-1.bin");
    assertThat(fitted.arguments().get(3).value()).contains("16");
    assertThat(fitted.storages().get("made-up-f16-0.bin"))
        .isEqualTo(launch.fitTo(edited).storages().get("made-up-f16-0.bin"))
        .isNotEqualTo(fitted.storages().get("made-up-f16-1.bin"));
  }

  @Test
  void theInterpreterPrintsWhatAWrittenLaunchStores() throws Exception {
    launch.write(folder.resolve("launch.json"));
    String text = SmallKernels.kernel("tt.store %ns, %r : PI").source().text();
    Evaluation ended =
        Interpreter.standard()
            .launch(
                dev.irreduce.parser.Program.parse("k.ttir", text), folder.resolve("launch.json"));
    assertThat(ended.output()).isEqualTo("n.bin+0: 0 1 2 3\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"grid": [0]} | 'grid' must have
          {"grid": [65536, 65536]} | 'grid' must have
          {"grid": [1],} | launch.json:1:14: this is not JSON: Unexpected character ('}'
          {"grid": [1], "arguments": [{"name": "a", "value": 1, "Offset": 4}]} | unknown field 'Offset'
          {"grid": [1], "options": 3} | 'options' must be an object
          {"grid": [1], "arguments": [{"value": "1"}]} | is damaged
          {"grid": [1], "arguments": [{"name": "a"}]} | needs either a 'value' or a 'storage'
          {"grid": [1], "arguments": [{"name": "a", "value": 1}, {"name": "a", "value": 2}]} | a name of its own
          {"grid": [1], "arguments": [{"name": "a", "storage": "../a.bin"}]} | a file beside the launch file
          """,
      quoteCharacter = '`')
  void aBadLaunchIsRefused(String json, String message) throws Exception {
    Path file = Files.writeString(folder.resolve("launch.json"), json);
    assertThatThrownBy(() -> KernelLaunch.read(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }
}
