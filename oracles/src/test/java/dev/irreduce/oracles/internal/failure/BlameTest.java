package dev.irreduce.oracles.internal.failure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.Launch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BlameTest {
  private static final String HELPER = "100 mlir::Type::getWidth()";
  private static final String DRIVER = "900 mlir::PatternApplicator::matchAndRewrite()";

  private static Blame of(int status, String output, String input) {
    Launch launch = new Launch(List.of(), Path.of(""), Map.of(), Path.of(""), null, 0, 0);
    Execution run =
        new Execution(launch, Execution.Ending.EXITED, status, "", output, Duration.ZERO);
    return Blame.of(run, Contrast.NONE, input.getBytes(UTF_8)).orElseThrow();
  }

  /** The key of a crash during a pass. A frame is the end of its address, and then any name. */
  private static String key(String pass, String... frames) {
    String stack =
        Stream.of(frames).map(frame -> "1  libMLIR.so 0x7f000" + frame + "\n").collect(joining());
    return of(139, "Stack dump:\n" + stack, "").during(pass).key();
  }

  @Test
  void framesBelowTheOwnerDoNotCount() {
    assertThat(key("p", HELPER, "200", "300", DRIVER))
        .isEqualTo(key("p", HELPER, "200", "400", DRIVER))
        .isNotEqualTo(key("p", HELPER, "210", "300", DRIVER))
        .isNotEqualTo(key("q", HELPER, "200", "300", DRIVER));
  }

  @Test
  void onlyAFolderIsTheSameInEveryPass() {
    String fold = "200 mlir::t::AddOp::fold(int)";
    assertThat(key("p", HELPER, fold, "300")).isEqualTo(key("q", HELPER, fold, "400"));
    assertThat(key("p", HELPER, "200 mlir::t::f()"))
        .isNotEqualTo(key("q", HELPER, "200 mlir::t::f()"));
  }

  @Test
  void aHelperThatFoldersShareIsToldApartByTheFolder() {
    String add = "300 mlir::t::AddOp::fold(int)";
    assertThat(key("p", HELPER, "200", add))
        .isEqualTo(key("q", HELPER, "200", add))
        .isNotEqualTo(key("p", HELPER, "200", "300 mlir::t::SubOp::fold(int)"));
  }

  @Test
  void aPlainWordStaysThoughOneFileHasSuchASymbol() {
    String message = "LLVM ERROR: no derived type in t.to_tensor of ";
    assertThat(of(134, message + "my_kernel", "@my_kernel @to_tensor \"derived\"").key())
        .isEqualTo(of(134, message + "jitMain", "@jitMain").key());
  }

  @Test
  void buildersAndUnnamedHelpersAreNoOwners() {
    String builder = "200 mlir::t::AddOp mlir::OpBuilder::create<mlir::t::AddOp, int>(int)";
    assertThat(key("p", "150 mlir::t::AddOp::build()", builder, "300", DRIVER))
        .isNotEqualTo(key("p", "150 mlir::t::AddOp::build()", builder, "400", DRIVER));
    assertThat(key("p", HELPER, "200", "250 mlir::VectorType::get()", "300", DRIVER))
        .isNotEqualTo(key("p", HELPER, "200", "250 mlir::VectorType::get()", "400", DRIVER));
  }

  @Test
  void aCrashInAnUnnamedPatternIsBlamedOnThatPattern() {
    assertThat(key("p", "200", "300", DRIVER, "500"))
        .isNotEqualTo(key("p", "210", "300", DRIVER, "500"));
    assertThat(key("p", "200", "300", "400", "500"))
        .isEqualTo(key("p", "200", "300", "400", "600"))
        .isNotEqualTo(key("p", "200", "300", "410", "500"));
  }

  @Test
  void aCrashInTheVerifierIsBlamedOnThePass() {
    String verify = "800 mlir::verify(mlir::Operation*)";
    assertThat(key("p", HELPER, verify))
        .isEqualTo(key("p", "200 mlir::t::AddOp::verify()", verify))
        .isEqualTo(key("p"))
        .isNotEqualTo(key("q", HELPER, verify));
    assertThat(key("", HELPER, verify))
        .isNotEqualTo(key("", "200 mlir::t::AddOp::verify()", verify));
  }

  @Test
  void aMessageKeepsItsOpAndLosesTheFilesSymbols() {
    assertThat(of(1, "a:1:1: error: 't.a' op cannot inline 'foo'", "\"t.a\"() @foo @inline").key())
        .isEqualTo(of(1, "b:2:2: error: 't.a' op cannot inline 'bar'", "@bar").key())
        .isNotEqualTo(of(1, "b:2:2: error: 't.b' op cannot inline 'bar'", "@bar").key());
  }
}
