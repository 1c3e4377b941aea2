package dev.irreduce.reducer.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * What a Triton user starts from: a script whose kernel the assembler refuses, and its dump log.
 */
class TritonLogIT {
  private static final String SCRIPT =
      """
      import triton
      import triton.language as tl
      from triton.backends.compiler import GPUTarget

      @triton.jit
      def squash(x, y, n):
          at = tl.program_id(0) * 64 + tl.arange(0, 64)
          v = tl.load(x + at, mask=at < n) * 0.5
          v = tl.inline_asm_elementwise("tanh.approx.ftz.f32 $0, $1;", "=f,f", [v], tl.float32, True, 1)
          tl.store(y + at, v + 1, mask=at < n)

      source = triton.compiler.ASTSource(squash, {"x": "*fp32", "y": "*fp32", "n": "i32"})
      triton.compile(source, target=GPUTarget("cuda", 90, 32))
      """;

  @WorkingFolder Path folder;

  @Test
  @Tag("any-triton")
  void anAssemblersErrorBlamesNoPassAndIsReducedFromTheTtir() throws Exception {
    Tools.need(Tools.PYTHON, "-c", "import triton");
    Files.writeString(folder.resolve("k.py"), SCRIPT);
    Tools.run(
        folder,
        "",
        List.of(
            "sh",
            "-c",
            "MLIR_ENABLE_DUMP=1 TRITON_CACHE_DIR=cache \"$0\" k.py >k.log 2>&1",
            Tools.PYTHON));
    assertThat(Tools.reduce(folder, "dump", "k.log").out())
        .contains("convert-triton-to-tritongpu")
        .doesNotContain("failed");

    Tools.Result run = Tools.reduce(folder, "k.log", "--triton-compile", "sm90");
    assertThat(run.out())
        .as(run.err())
        .contains("Failure: compile-failure: ptxas", "tt.elementwise_inline_asm");
    assertThat(folder.resolve("k.reduced.mlir")).content().doesNotContain("tensor<");
    assertThat(folder.resolve("k.mlir.reduce/report.md"))
        .content()
        .containsPattern("triton +\\| \\d+\\.");
  }
}
