package dev.irreduce.reducer.internal.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.Evaluated;
import dev.irreduce.reducer.internal.eval.Machine;
import dev.irreduce.reducer.internal.eval.OpTable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares the interpreter with the runner. {@code -Dprograms=10000} runs more programs. */
class GeneratedProgramsTest {
  private static final int BATCH = 100;

  static IntStream firstSeeds() {
    return IntStream.iterate(
        0, seed -> seed < Integer.getInteger("programs", 200), seed -> seed + BATCH);
  }

  /** One module holds a batch, since starting the tools takes longer than a program does. */
  @ParameterizedTest
  @MethodSource("firstSeeds")
  void printsWhatTheRunnerPrintsInBothSyntaxes(int first) throws Exception {
    List<String> templates = TemplatePrograms.templates();
    List<String> functions =
        IntStream.range(first, first + BATCH)
            .mapToObj(seed -> TemplatePrograms.function(templates, seed))
            .toList();
    String calls =
        IntStream.range(first, first + BATCH)
            .mapToObj(seed -> "call @p" + seed + "() : () -> ()\nvector.print str \"#\"\n")
            .collect(Collectors.joining());
    String module =
        TemplatePrograms.SHARED
            + String.join("", functions)
            + "func.func @main() {\n"
            + calls
            + "return\n}\n";
    String[] real = MlirTools.execute(module, "void").split("#", -1);
    Program custom = Program.parse("custom.mlir", module);
    Program generic = Program.parse("generic.mlir", MlirTools.generic(module));
    OpTable table = StandardOps.table();
    for (int k = 0; k < BATCH; k++) {
      String function = functions.get(k);
      for (Program program : List.of(custom, generic)) {
        Evaluated found =
            new Machine(program, table, Machine.Limits.DEFAULT)
                .run("p" + (first + k), () -> new Datum[0]);
        assertThat(found.problems()).as(function).isEmpty();
        assertThat(found.transcript().disagreement(real[k])).as(function).isEmpty();
        // Only the C library's functions may differ in the last digit. A NaN's sign means nothing.
        if (!function.contains("// approximate")) {
          assertThat(found.output()).as(function).isEqualTo(real[k].replace("-nan", "nan"));
        }
      }
    }
  }
}
