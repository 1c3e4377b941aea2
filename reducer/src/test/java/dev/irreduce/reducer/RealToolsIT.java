package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real failures of a released mlir-opt, reduced from the command line. */
class RealToolsIT {
  @WorkingFolder Path folder;

  @BeforeEach
  void needsMlirOpt() throws Exception {
    Tools.need("mlir-opt-22", "--version");
  }

  @ParameterizedTest
  @CsvSource({
    "crash-ctlz-index, 3, --no-opt",
    "diag-peel-i32-loop, 5, --no-opt",
    "diag-masked-transfer, 5, --no-opt",
    "property-alloca-survives, 5, --no-opt",
    "crash-unloaded-dialect, 4, --opt=mlir-opt-22"
  })
  void aCaseEndsAtAHandfulOfOpsThatStillFail(String name, int ops, String opt) throws Exception {
    String oracle = Tools.caseFile(name, "oracle.sh").toString();
    Files.copy(Tools.caseFile(name, "input.mlir"), folder.resolve("input.mlir"));
    Tools.Result run = Tools.reduce(folder, "--oracle", oracle, opt);
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(Tools.run(folder, "", List.of(oracle, "input.reduced.mlir")).status()).isZero();
    assertThat(Tools.ops(folder.resolve("input.reduced.mlir"))).isLessThanOrEqualTo(ops);
  }

  @Test
  void goldenInputsAndResultsVerify() throws Exception {
    for (Golden golden : Golden.all()) {
      for (String text :
          golden.values("dialects").isEmpty()
              ? List.of(golden.input(), golden.expected())
              : List.<String>of()) {
        Tools.Result run =
            Tools.run(
                folder,
                text,
                List.of("mlir-opt-22", "--allow-unregistered-dialect", "--split-input-file"));
        assertThat(run.status()).as("%s: %s", golden, run.err()).isZero();
      }
    }
  }

  @Test
  void nearlyEveryEditOfAGeneratedProgramVerifies() throws Exception {
    List<String> candidates = new ArrayList<>();
    for (long seed = 0; seed < 12; seed++) {
      String input = RandomPrograms.generate(seed);
      Reducer.using(
              candidate -> {
                candidates.add(candidate.text());
                return Outcome.of(
                    candidate.text().equals(input) ? Verdict.SURVIVES : Verdict.DISAPPEARS, "");
              })
          .reduce(Program.parse("a.mlir", input));
    }
    Tools.Result run =
        Tools.run(
            folder,
            String.join("// -----\n", candidates),
            List.of("mlir-opt-22", "--allow-unregistered-dialect", "--split-input-file"));
    List<String> errors = run.err().lines().filter(line -> line.contains("error:")).toList();
    // A crash has another status, and leaves the later candidates unchecked.
    assertThat(run.status()).as(run.err()).isEqualTo(errors.isEmpty() ? 0 : 1);
    assertThat(run.out().lines().filter("// -----"::equals)).hasSize(candidates.size() - 1);
    assertThat(candidates).hasSizeGreaterThan(500);
    assertThat(errors).hasSizeLessThan(candidates.size() / 20);
  }
}
