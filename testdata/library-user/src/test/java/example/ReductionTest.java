package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.irreduce.parser.Op;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.Evidence;
import dev.irreduce.reducer.Plugin;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.Reduction;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;


class ReductionTest {
  private static final Program INPUT =
      Program.parse(
          "norm.mlir",
          """
          func.func @norm(%x: f16, %y: f16) -> f16 {
            %square = arith.mulf %x, %x : f16
            %scale = math.rsqrt %square : f16
            %scaled = arith.mulf %y, %scale : f16
            return %scaled : f16
          }
          """);

  private static List<String> arithmetic(Reduction result) {
    return result.program().ops().stream().map(Op::name).filter(name -> name.startsWith("math.") || name.equals("arith.mulf")).toList();
  }

  @Test
  void thePassGoesFurtherThanTheBuiltInEdits() throws Exception {
    Reducer reducer = Reducer.using(new HalfPrecisionOracle());
    assertEquals(List.of("math.rsqrt"), arithmetic(reducer.reduce(INPUT)));
    assertEquals(List.of("math.sqrt"), arithmetic(reducer.withPass(new PlainRoots()).reduce(INPUT)));
  }

  @Test
  void thePluginIsFoundAndItsRunVerifies(@TempDir Path folder) throws Exception {
    Plugin plugin = Plugin.load(getClass().getClassLoader()).get(0);
    Reducer reducer = Reducer.using(plugin.oracle("half-precision", List.of()).orElseThrow()).withPlugin(plugin);
    assertEquals(List.of("math.sqrt"), arithmetic(reducer.withRunDir(folder).reduce(INPUT)));
    assertEquals(OptionalInt.empty(), reducer.verify(Evidence.open(folder)).faultyStep());
  }

  @Test
  void theLibraryBringsNoCommandLineParser() {
    assertThrows(ClassNotFoundException.class, () -> Class.forName("picocli.CommandLine"));
  }
}
