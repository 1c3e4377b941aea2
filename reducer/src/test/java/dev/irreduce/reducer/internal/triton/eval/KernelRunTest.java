package dev.irreduce.reducer.internal.triton.eval;

import static dev.irreduce.reducer.internal.triton.eval.SmallKernels.kernel;
import static dev.irreduce.reducer.internal.triton.eval.SmallKernels.launch;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.internal.eval.Evaluated;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class KernelRunTest {
  private static final Path KERNELS = Tools.ROOT.resolve("testdata/kernels");

  /** Each program stores the exponential of its id, after the first four floats. */
  private static final String EXPONENTIAL =
      """
      %f = arith.sitofp %id : i32 to f32
      %e = math.exp %f : f32
      %at = arith.addi %id, %c4 : i32
      %p = tt.addptr %x, %at : !tt.ptr<f32>, i32
      tt.store %p, %e : !tt.ptr<f32>\
      """;

  static Stream<Arguments> examples() throws IOException {
    return Pattern.compile("(?ms)^== ([^\\n]*), (\\d+)\\n(.*?)^=> (.*?)\\n(?:\\n|\\z)")
        .matcher(Files.readString(KERNELS.resolve("examples.txt")))
        .results()
        .map(found -> Arguments.of(found.group(1), found.group(2), found.group(3), found.group(4)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("examples")
  void runsTheExample(String name, int programs, String body, String expected) throws Exception {
    Evaluated ended = KernelRun.of(kernel(body), launch(programs)).printed();
    if (expected.matches("(?s)\\w\\.bin\\+.*")) {
      assertThat(ended.output()).as(name + ended.problems()).isEqualTo(expected + "\n");
    } else {
      assertThat(ended.problems().toString()).contains(expected);
    }
  }

  @Test
  void realKernelsAreDefinedAndStoreOnlyKnownValues(@TempDir Path folder) throws Exception {
    List<Path> kernels;
    try (Stream<Path> files = Files.walk(KERNELS)) {
      kernels = files.filter(file -> file.toString().endsWith(".ttir")).toList();
    }
    assertThat(kernels).hasSize(16);
    List<String> command = new ArrayList<>(List.of("python3", KERNELS + "/make_launch.py", "."));
    kernels.forEach(file -> command.add(file.toString()));
    assertThat(Tools.run(folder, "", command).err()).isEmpty();
    for (Path file : kernels) {
      String name = file.getFileName().toString().replace(".ttir", "");
      KernelLaunch launch = KernelLaunch.read(folder.resolve(name + "/launch.json"));
      KernelRun run = KernelRun.of(Program.parse(name, Files.readString(file)), launch);
      assertThat(run.judges()).as(name + run.evaluation().problems()).isTrue();
      assertThat(
              run.writtenStorages().stream()
                  .flatMap(run::written)
                  .mapToDouble(KernelRun.Written::allowed)
                  .max()
                  .orElseThrow())
          .as(name)
          .isLessThan(2);
    }
  }

  private static Map<String, byte[]> withFloat(KernelRun run, int index, float value) {
    Map<String, byte[]> left = run.storages();
    ByteBuffer.wrap(left.get("x.bin")).order(ByteOrder.LITTLE_ENDIAN).putFloat(4 * index, value);
    return left;
  }

  /** Whether a GPU may give this result for an op on the constants %a and %b. */
  private static boolean accepts(float got, String op, String a, String b) throws Exception {
    String body =
        """
        %%a = arith.constant %s : f32
        %%b = arith.constant %s : f32
        %%c = %s : f32
        tt.store %%x, %%c : !tt.ptr<f32>\
        """
            .formatted(a, b, op);
    KernelRun run = KernelRun.of(kernel(body), launch(1));
    return run.compare(withFloat(run, 0, got)).isEmpty();
  }

  @Test
  void roundingIsNoMismatchButMoreIs() throws Exception {
    KernelRun run = KernelRun.of(kernel(EXPONENTIAL), launch(3));
    assertThat(run.compare(withFloat(run, 5, Math.nextUp((float) Math.E)))).isEmpty();

    Mismatch mismatch = run.compare(withFloat(run, 5, 2.719f)).orElseThrow();
    assertThat(mismatch.describe())
        .isEqualTo("1 element is wrong; byte 20 of x.bin is 2.719, but should be 2.7182817");
    assertThat(mismatch.programs()).containsExactly(1);
    assertThat(mismatch.stores()).extracting(Op::name).containsExactly("tt.store");
  }

  /** An H200 leaves the 16384 as it is, since each product is below its precision for fp8. */
  @Test
  void productsThatAnFp8AccumulatorLosesAreNoMismatch() throws Exception {
    String body =
        """
        %a = arith.constant dense<1.875> : tensor<1x32xf8E4M3FN>
        %b = arith.constant dense<1.0> : tensor<32x1xf8E4M3FN>
        %c = arith.constant dense<16384.0> : tensor<1x1xf32>
        %d = tt.dot %a, %b, %c : tensor<1x32xf8E4M3FN> * tensor<32x1xf8E4M3FN> -> tensor<1x1xf32>
        %f = tt.unsplat %d : tensor<1x1xf32>
        tt.store %x, %f : !tt.ptr<f32>\
        """;
    KernelRun run = KernelRun.of(kernel(body), launch(1));
    assertThat(run.printed().output()).isEqualTo("x.bin+0: 16444.0\n");
    assertThat(run.compare(withFloat(run, 0, 16384))).isEmpty();
    assertThat(run.compare(withFloat(run, 0, 16370))).isPresent();
  }

  @ParameterizedTest
  @CsvSource({
    "1.0e-40, math.sqrt, 0, true",
    "1.0e-40, math.sqrt, 1e-20, true",
    "1.0e-40, math.sqrt, 1e-15, false",
    "1.0e-36, math.sqrt, 0, false",
    "1.0e-40, math.ceil, 0, true",
    "1.0e-36, math.ceil, 0, false",
    "1.0e-40, math.rsqrt, Infinity, true",
    "1.0e-40, arith.negf, 0, false"
  })
  void aMathFunctionMayTakeASubnormalForZero(String in, String op, float got, boolean right)
      throws Exception {
    assertThat(accepts(got, op + " %a", in, "0.0")).isEqualTo(right);
  }

  @ParameterizedTest
  @CsvSource({
    "1.0, 0.1, 0.09999999, true",
    "1.0, 0.1, -1.4901161e-8, true",
    "1.0, 0.3, 0, false",
    "6.0, 3.0, 3, false"
  })
  void aRemainderMayRoundItsQuotient(String a, String b, float got, boolean right)
      throws Exception {
    assertThat(accepts(got, "arith.remf %a, %b", a, b)).isEqualTo(right);
  }

  @Test
  void aResultThatMayBeFlushedLeavesWhatDependsOnItOpen() throws Exception {
    String body =
        """
        %a = arith.constant -140.0 : f32
        %zero = arith.constant 0.0 : f32
        %b = math.exp2 %a : f32
        %c = arith.cmpf ogt, %b, %zero : f32
        %d = arith.extui %c : i1 to i32
        tt.store %n, %d : !tt.ptr<i32>\
        """;
    assertThat(KernelRun.of(kernel(body), launch(1)).printed().output()).isEqualTo("n.bin+0: ?\n");
  }

  @Test
  void anUnwrittenElementMustStayOnlyIfEveryProgramRan() throws Exception {
    KernelRun all = KernelRun.of(kernel(EXPONENTIAL), launch(3));
    assertThat(all.compare(withFloat(all, 900, 0)).orElseThrow().first().store()).isNull();

    KernelRun one =
        KernelRun.of(
            kernel(EXPONENTIAL), launch(3), KernelRun.Settings.DEFAULT.withPrograms(List.of(2)));
    assertThat(one.printed().output()).isEqualTo("x.bin+24: 7.389056\n");
    assertThat(one.compare(all.storages())).isEmpty();
    assertThat(one.compare(withFloat(all, 6, 0))).isPresent();
  }

  @Test
  void anAtomicIsUndeterminedIfOtherProgramsDoNotRun() throws Exception {
    Program counts =
        kernel("%a = tt.atomic_rmw add, acq_rel, gpu, %n, %c1 : (!tt.ptr<i32>, i32) -> i32");
    assertThat(
            KernelRun.of(counts, launch(3), KernelRun.Settings.DEFAULT.withPrograms(List.of(0)))
                .printed()
                .output())
        .isEqualTo("n.bin+0: ?\n");
  }

  @Test
  void anArgumentMustKeepItsHint() throws Exception {
    KernelLaunch usual = launch(1);
    List<KernelLaunch.Argument> shifted =
        List.of(KernelLaunch.Argument.pointer("x", "x.bin", 4), usual.arguments().get(1));
    KernelLaunch launch =
        new KernelLaunch(usual.grid(), usual.options(), shifted, usual.storages());
    assertThat(KernelRun.of(kernel(""), launch).evaluation().problems().toString())
        .contains("breaks the hint tt.divisibility on the argument 'x'");
  }

  /** Each letter is the IR after one pass: right, wrong, or beyond the interpreter. */
  @ParameterizedTest
  @CsvSource({"rrrwwwww, d", "wwww, a", "rrrrrrrw, h", "r?rrw???, e", "rrrr, ''", "rr?ww, ''"})
  void blamesThePassAfterTheLastRightIr(String results, String blamed) throws Exception {
    Map<Character, String> bodies =
        Map.of(
            'r',
            EXPONENTIAL,
            'w',
            EXPONENTIAL.replace("math.exp", "math.sin"),
            '?',
            "ttng.unknown");
    List<String> passes = List.of("abcdefgh".substring(0, results.length()).split(""));
    Optional<PassBlame> blame =
        PassBlame.find(
            KernelRun.of(kernel(EXPONENTIAL), launch(1)),
            passes,
            count -> Optional.of(kernel(bodies.get(results.charAt(count - 1))).source().text()));
    assertThat(blame.map(PassBlame::pass).orElse("")).isEqualTo(blamed);
  }
}
