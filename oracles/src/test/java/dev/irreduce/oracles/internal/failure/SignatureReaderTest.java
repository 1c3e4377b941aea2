package dev.irreduce.oracles.internal.failure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignatureReaderTest {
  private static FailureSignature of(String output, int status) {
    return SignatureReader.of(output, status).orElseThrow();
  }

  private static String sample(String name) throws IOException {
    return Files.readString(
        Path.of(System.getProperty("project.root"), "testdata/samples", name + ".txt"));
  }

  private static String stack(String... frames) {
    StringBuilder text =
        new StringBuilder(
            """
            Stack dump:
            0  libLLVM.so 0x00007f0000000111 llvm::sys::PrintStackTrace() + 5
            1  libLLVM.so 0x00007f0000000222
            2  libc.so.6 0x00007f0000000333
            """);
    for (String frame : frames) {
      text.append("3  opt ")
          .append(frame.startsWith("0x") ? frame : "0x00005500000009a0 " + frame + "(int) + 12")
          .append('\n');
    }
    return text.toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          crash-ctlz-index         | 139 | crash: SIGSEGV in mlir::FloatType::getWidth < mlir::Type::getIntOrFloatBitWidth < libMLIR.so.22.1+..54d
          crash-tosa-div-zero      | 136 | crash: SIGFPE in llvm::APInt::udiv < llvm::APInt::sdiv < mlir::tosa::IntDivOp::fold
          crash-sroa-self-copy     | 139 | crash: SIGSEGV in mlir::LLVM::GEPOp::verifyInvariantsImpl
          crash-resource-transpose | 134 | ..9d4 < mlir-opt
          """)
  void realStacksGiveTheSameFramesWithAndWithoutSymbols(String name, int status, String expected)
      throws IOException {
    for (String form : List.of(".symbolized", ".unsymbolized")) {
      FailureSignature.Pin pin = of(sample(name + form), status).pin();
      assertThat(pin.toString()).contains(expected);
      assertThat(
              pin.matches(
                  of(
                      sample(name + form)
                          .replace("0x00007f", "0x00006e")
                          .replace("0x000055", "0x000041"),
                      status)))
          .isTrue();
    }
  }

  @Test
  void aStackPrintedWithADiagnosticIsNoCrash() throws IOException {
    assertThat(of(sample("diag-peel-i32-loop.stacktrace.unsymbolized"), 1).pin())
        .isEqualTo(of(sample("diag-peel-i32-loop"), 1).pin());
  }

  @Test
  void twoBugsInOnePassDiffer() {
    FailureSignature.Pin pin =
        of(stack("0x0000550000000118", "0x0000550000000eb4", "Pass::run", "main"), 139).pin();
    assertThat(
            pin.matches(
                of(stack("0x0000560000000118", "0x0000560000000eb4", "Pass::run", "main"), 139)))
        .isTrue();
    assertThat(
            pin.matches(
                of(stack("0x0000550000000718", "0x0000550000000eb4", "Pass::run", "main"), 139)))
        .isFalse();
    assertThat(
            pin.matches(
                of(stack("0x0000550000000118", "0x0000550000000c00", "Pass::run", "main"), 139)))
        .isFalse();
  }

  @Test
  void framesThatDriftBetweenRunsAreNotPinned() {
    FailureSignature.Pin pin =
        of(stack("getType", "verifyOperands", "verify", "run"), 139)
            .pin()
            .narrowedBy(of(stack("getName", "print", "verifyOperands", "verify", "run"), 139))
            .orElseThrow();
    assertThat(pin).hasToString("crash: SIGSEGV in verifyOperands < verify < run");
    assertThat(pin.matches(of(stack("getLoc", "verifyOperands", "verify", "run"), 139))).isTrue();
    assertThat(pin.matches(of(stack("getType", "fold", "canonicalize", "run"), 139))).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          a.mlir:9:1: error: 'x.add' op operand #2 must be index, but got 'tensor<4x?xf32, #x<{a = 1}>>' | b.mlir:1:2: error: 'x.add' op operand #0 must be index, but got 'i8' | true
          a.mlir:9:1: error: %v12 in @long_name has shape 4x8, not [1, 2] | a.mlir:1:1: error: %0 in @f has shape 1, not [7]        | true
          a.mlir:9:1: error: 'x.add' op is illegal                        | a.mlir:9:1: error: 'x.sub' op is illegal                | false
          opt: /a/Cast.h:12: T f(int) [T = A]: Assertion `ok(x)' failed.  | opt: /b/c/Cast.h:99: T f(int) [T = A]: Assertion `ok(x)' failed. | true
          opt: /a/Cast.h:12: T f(int): Assertion `ok(x)' failed.          | opt: /a/Cast.h:12: T g(int): Assertion `ok(x)' failed.  | false
          ==12==ERROR: AddressSanitizer: heap-use-after-free on 0x6020    | ==977==ERROR: AddressSanitizer: heap-use-after-free on 0x71 | true
          ==12==ERROR: AddressSanitizer: heap-use-after-free on 0x6020    | ==12==ERROR: AddressSanitizer: stack-overflow on 0x6020 | false
          ptxas /tmp/a.ptx, line 5; error   : Modifier '.cg' is illegal   | ptxas /tmp/b.ptx, line 71; error   : Modifier '.cg' is illegal | true
          LLVM ERROR: Cannot select: t12: v2f16 = fadd t3, t4             | LLVM ERROR: Cannot select: t7: v2f16 = fadd t1, Constant | true
          """)
  void whatAReductionChangesIsNoPartOfASignature(String first, String second, boolean same) {
    assertThat(of(first, 1).pin().matches(of(second, 1))).isEqualTo(same);
  }

  @Test
  void tritonsTrailerAndEchoedIrIdentifyNothing() {
    String trailer =
        """
        module {
          tt.assert %c, "k.py:1:1: error: in a string" : i1
        }
        k.py:7:0: error: Failures have been detected while processing an MLIR pass pipeline
        k.py:7:0: note: Pipeline failed while executing [`PASS` on 'builtin.module' operation]: reproducer generated
        Traceback (most recent call last):
        RuntimeError: PassManager::run failed
        """;
    assertThat(of(trailer.replace("PASS", "Coalesce"), 1).pin())
        .hasToString("crash: pass Coalesce");
    assertThat(of("k.py:9:4: error: 'tt.dot' op is too wide\n" + trailer, 1))
        .returns("'tt.dot' op is too wide (at k.py:9:4)", FailureSignature::cause)
        .returns(false, FailureSignature::atInput);
  }

  @Test
  void anErrorChainIsSummedUpByItsRootCause() {
    assertThat(
            of(
                    """
                    Traceback (most recent call last):
                      File "/src/kernel.py", line 12, in run
                      File "/env/site-packages/triton/core.py", line 99, in check
                    ValueError: block of 3 is no power of two

                    The above exception was the direct cause of the following exception:

                    Traceback (most recent call last):
                      File "/src/main.py", line 3, in <module>
                    triton.compiler.errors.CompilationError: at 4:2
                    """,
                    1)
                .cause())
        .isEqualTo("ValueError: block of 3 is no power of two (at kernel.py:12)");
  }
}
