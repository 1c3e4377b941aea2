package dev.irreduce.reducer.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A pretend GPU that gets a multiplication wrong, under harnesses with a fixed reference. */
class WrongResultIT {
  private static final String KERNEL =
      """
      func.func @kernel(%in: memref<f32>, %sum: memref<f32>, %product: memref<f32>) {
        %x = memref.load %in[] : memref<f32>
        %unused = math.exp %x : f32
        %s = arith.addf %x, %x : f32
        memref.store %s, %sum[] {sum} : memref<f32>
        %p = arith.mulf %x, %x : f32
        memref.store %p, %product[] {product} : memref<f32>
        return
      }
      """;

  /** Sets each output to right, wrong, constant or unwritten. */
  private static final String RUN =
      """
      grep -q 'not IR' "$1" && exit 2
      grep -q func.func "$1" || exit 2
      state() {
        value=$(sed -n "s/.*memref.store \\(%[a-z0-9]*\\),.*{$2}.*/\\1/p" "$1")
        if [ -z "$value" ]; then echo unwritten
        elif grep -q "$value = arith.constant" "$1"; then echo constant
        elif grep -q "$value = arith.addf" "$1" && [ "$2" = sum ]; then echo right
        elif grep -q "$value = arith.mulf" "$1"; then echo wrong
        else echo other; fi
      }
      sum=$(state "$1" sum) product=$(state "$1" product)
      """;

  @WorkingFolder Path folder;

  private String reduce(String verdict, String... options) throws Exception {
    Files.writeString(folder.resolve("k.mlir"), KERNEL);
    Tools.script(folder.resolve("harness.sh"), RUN + verdict);
    Tools.Result run =
        Tools.reduce(
            folder,
            Stream.concat(
                    Stream.of("--oracle", "harness.sh", "--keep-signature"), Stream.of(options))
                .toArray(String[]::new));
    assertThat(run.status()).as(run.err()).isZero();
    return Files.readString(folder.resolve("k.reduced.mlir"));
  }

  @Test
  void aNaiveOracleEndsAtAnEmptyKernelAndTagsPreventThat() throws Exception {
    String silent = "[ \"$sum $product\" = 'right right' ]";
    assertThat(reduce(silent)).doesNotContain("memref.store");
    assertThat(reduce(silent, "--signal", "wrong-result"))
        .contains("arith.mulf", "{product}", "{sum}")
        .doesNotContain("math.exp");
  }

  @Test
  void aHarnessThatPrintsItsWrongOutputAllowsEditsThatKeepIt() throws Exception {
    assertThat(
            reduce(
                "echo \"product is $product\"; [ $product = right ]", "--signal", "wrong-result"))
        .contains("arith.mulf", "{product}")
        .doesNotContain("{sum}");
  }

  @Test
  void aHarnessThatFollowsTheExpectationLosesItsHealthyStore() throws Exception {
    assertThat(
            reduce(
                """
                want() { sed -n "s/.*\\"index\\":$1,[^}]*\\"state\\":\\"\\([a-z]*\\).*/\\1/p" "$REDUCE_EXPECT" | sed s/removed/unwritten/ | grep . || echo right; }
                [ "$sum $product" = "$(want 0) $(want 1)" ]
                """,
                "--signal",
                "wrong-result"))
        .contains("arith.mulf", "{product}")
        .doesNotContain("{sum}");
  }
}
