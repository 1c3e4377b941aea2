package dev.irreduce.reducer.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.parser.internal.syntax.Source;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunLinesTest {
  private static List<String> commandOf(String text) {
    return RunLines.commandOf(Source.of("a.mlir", text), Path.of("/my tests"));
  }

  @Test
  void aPlainLineBecomesWordsWithoutFileCheck() {
    assertThat(commandOf("// RUN: my-opt %s --cse 2>&1 | FileCheck %s --check-prefix=A\r\n"))
        .containsExactly("my-opt", "{}", "--cse");
    assertThat(commandOf("module {}\n  //RUN: my-opt -p='a(b, c{x=1})' \\\n// RUN: \"--d=e f\" %s"))
        .containsExactly("my-opt", "-p=a(b, c{x=1})", "--d=e f", "{}");
    assertThat(commandOf("// RUN: my-opt %s --lib=%S/x --n=5%% -o %t\n// RUN: FileCheck %s < %t"))
        .containsExactly("my-opt", "{}", "--lib=/my tests/x", "--n=5%", "-o", "{}.tmp");
  }

  @Test
  void severalCommandsGetAShell() {
    assertThat(commandOf("// RUN: a %s | b > %t1\n// RUN: c %t1\n// END.\n// RUN: d"))
        .containsExactly("bash", "-c", "set -o pipefail; a {} | b > {}.tmp1 && c {}.tmp1");
    assertThat(commandOf("// RUN: X=1 a %s")).endsWith("set -o pipefail; X=1 a {}");
  }

  @Test
  void anExpectedFailureCountsOnlyIfThereIsNoOtherLine() {
    assertThat(commandOf("// RUN: not a %s\n// RUN: b %s")).containsExactly("b", "{}");
    assertThat(commandOf("// RUN: not --crash a %s")).containsExactly("a", "{}");
  }

  @Test
  void whatCannotRunIsNamed() {
    assertThatThrownBy(() -> commandOf("x.y \"// RUN: a\""))
        .hasMessage("a.mlir: has no '// RUN:' line with a command for --run-lines");
    assertThatThrownBy(() -> commandOf("\n// RUN: a %s --libs=%mlir_c_runner_utils"))
        .hasMessageContaining("a.mlir:2:1")
        .hasMessageContaining("%mlir_c_runner_utils");
    assertThatThrownBy(() -> commandOf("// RUN: a \\")).hasMessageContaining("backslash");
  }
}
