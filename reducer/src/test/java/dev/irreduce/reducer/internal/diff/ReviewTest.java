package dev.irreduce.reducer.internal.diff;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Diff;
import dev.irreduce.reducer.Diff.Finding;
import dev.irreduce.reducer.Diff.Finding.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReviewTest {
  private static final String TILE =
      """
      cuda_tile.module @m {
        entry @k(%p: tile<ptr<f32>>, %n: tile<i32>) optimization_hints=<sm_100 = {occupancy = 2}> {
          %t = make_token : token
          %a = assume div_by<16>, %p : tile<ptr<f32>>
          %bx, %by, %bz = get_tile_block_id : tile<i32>
          %c8 = constant <i32: 8> : tile<i32>
          %c1 = constant <i32: 1> : tile<i32>
          %tiles = divi %n, %c8 signed rounding<positive_inf> : tile<i32>
          %i = mini %bx, %tiles signed : tile<i32>
          %v = make_tensor_view %a, shape = [%n], strides = [1] : tile<i32> -> tensor_view<?xf32, strides=[1]>
          %w = make_partition_view %v : partition_view<tile=(8), padding_value = zero, tensor_view<?xf32, strides=[1]>>
          %x, %t1 = load_view_tko weak %w[%i] token = %t : partition_view<tile=(8), padding_value = zero, tensor_view<?xf32, strides=[1]>>, tile<i32> -> tile<8xf32>, token
          %one = constant <f32: 1.0> : tile<8xf32>
          %e = exp2 %x flush_to_zero : tile<8xf32>
          %d = subf %e, %x : tile<8xf32>
          %q = divf %d, %e rounding<approx> : tile<8xf32>
          %t2 = store_view_tko weak %q, %w[%i] token = %t : tile<8xf32>, partition_view<tile=(8), padding_value = zero, tensor_view<?xf32, strides=[1]>>, tile<i32> -> token
          return
        }
      }
      """;
  private static final String MEMORY =
      """
      func.func @f(%m: memref<f32>, %n: memref<f32>, %x: f32) -> f32 {
        %a = memref.load %m[] : memref<f32>
        %b = memref.load %n[] : memref<f32>
        memref.store %x, %m[] : memref<f32>
        memref.store %a, %n[] : memref<f32>
        return %b : f32
      }
      """;

  private static Review review(String reference, String generated, String... policies) {
    return Review.of(
        "",
        Program.parse("r", reference),
        Program.parse("g", generated),
        Policy.of(Stream.of(policies).map(text -> Source.of("p.yaml", text)).toList()));
  }

  private static String changed(String text, String edits) {
    String result = text;
    for (String edit : edits.split(" && ", -1)) {
      String[] sides = edit.replace(";", "\n").split(" ?=> ?", 2);
      assertThat(result).contains(sides[0]);
      result = result.replace(sides[0], sides[1]);
    }
    return result;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PASS            | %one = => %spare = constant <i32: 9> : tile<i32>;%one =                          |
          PASS            | @k( => @kernel(                                                                 | renamed symbol
          PASS            | %i = mini %bx => %b = assume bounded<0, ?>, %bx : tile<i32>;%i = mini %b         | extra op: cuda_tile.assume
          PASS            | tile<ptr<f32>> => !cuda_tile.tile<ptr<f32>>                                     |
          FAIL_FIXABLE    | subf %e, %x => subf %x, %e                                                      | swapped operands: cuda_tile.subf
          FAIL_FIXABLE    | <i32: 8> => <i32: 16>                                                           | changed constant
          FAIL_FIXABLE    | flush_to_zero =>                                                                | flush_to_zero: cuda_tile.exp2
          FAIL_FIXABLE    | rounding<approx> =>                                                             | rounding mode: cuda_tile.divf
          FAIL_FIXABLE    | %n: tile<i32> => %size: tile<i32>, %n: tile<i32> && %n, %c8 => %n, %size         | constant turned into a runtime argument
          FAIL_FIXABLE    | %v = => %nn = assume div_by<8>, %n : tile<i32>;%v = && [%n] => [%nn]             | scalar assume div_by
          FAIL_FIXABLE    | occupancy = 2 => occupancy = 4                                                  | entry hint
          FAIL_FIXABLE    | tile=(8) => tile=(16) && <8xf32> => <16xf32>                                    | tile shape
          FAIL_FIXABLE    | padding_value = zero, =>                                                        | padding_value
          FAIL_FIXABLE    | %q = divf %d => %s = addf %d, %one : tile<8xf32>;%q = divf %s                    | extra op: cuda_tile.addf
          FAIL_FIXABLE    | %q = divf %d => %s = mulf %d, %one : tile<8xf32>;%u = mulf %s, %one : tile<8xf32>;%y = mulf %u, %one : tile<8xf32>;%q = divf %y | tile arithmetic count
          FAIL_FIXABLE    | partition_view<tile=(8), => strided_view<tile=(8), traversal_strides=[1], && make_partition => make_strided | other address
          PASS_WITH_NOTES | partition_view<tile=(8), => strided_view<tile=(8), traversal_strides=[2], && make_partition => make_strided && %w[%i] => %w[%j] && %v = => %c4 = constant <i32: 4> : tile<i32>;%j = muli %i, %c4 : tile<i32>;%v = | other op
          PASS_WITH_NOTES | %a = assume div_by<16>, %p : tile<ptr<f32>> => && view %a => view %p            | pointer assume div_by
          PASS_WITH_NOTES | optimization_hints=<sm_100 = {occupancy = 2}> =>                                | entry hint
          PASS_WITH_NOTES | %q = divf %d, %e rounding<approx> => %r = divf %one, %e rounding<approx> : tile<8xf32>;%q = mulf %d, %r | tile arithmetic count
          PASS_WITH_NOTES | %tiles = divi %n, %c8 signed rounding<positive_inf> => %s = addi %n, %c8 : tile<i32>;%u = subi %s, %c1 : tile<i32>;%tiles = divi %u, %c8 signed | cuda_tile.divi
          PASS_WITH_NOTES | %i = mini %bx, %tiles signed : => %l = cmpi less_than %bx, %tiles, signed : tile<i32> -> tile<i1>;%i = select %l, %bx, %tiles : tile<i1>, | cuda_tile.mini
          PASS_WITH_NOTES | %tiles = divi %n, %c8 signed rounding<positive_inf> : tile<i32> => && %i = mini %bx, %tiles signed : tile<i32> => && %x, %t1 => %s = get_index_space_shape %w : partition_view<tile=(8)> -> tile<i32>;%i = mini %bx, %s signed : tile<i32>;%x, %t1 | get_index_space_shape
          """)
  void eachRuleOfThePolicyHolds(Diff.Verdict verdict, String edits, @Nullable String item) {
    Review review = review(TILE, changed(TILE, edits));
    List<Finding> found =
        review.findings().stream().filter(finding -> finding.status() != Status.MATCH).toList();
    assertThat(review.verdict()).as("%s", found).isEqualTo(verdict);
    assertThat(
            found.stream()
                .filter(finding -> item == null || finding.item().contains(item))
                .findAny()
                .isPresent())
        .as("%s", found)
        .isEqualTo(item != null);
  }

  @Test
  void aLostPointerAssumeIsCriticalOnlyWithRawPointers() {
    String raw =
        changed(
            TILE,
            "return => %y, %t3 = load_ptr_tko weak %a token=%t : tile<ptr<f32>> -> tile<f32>,"
                + " token;return");
    assertThat(
            review(raw, changed(raw, "%a = assume div_by<16>, %p : tile<ptr<f32>> => && %a => %p"))
                .findings())
        .filteredOn(Finding::blocks)
        .singleElement()
        .returns("pointer assume div_by", Finding::item);
  }

  @Test
  void loadsMayChangePlacesButNotCrossAStore() {
    List<String> lines = MEMORY.lines().toList();
    BiFunction<Integer, Integer, Review> swap =
        (first, second) -> {
          List<String> swapped = new ArrayList<>(lines);
          Collections.swap(swapped, first, second);
          return review(MEMORY, String.join("\n", swapped));
        };
    assertThat(swap.apply(1, 2).verdict()).isEqualTo(Diff.Verdict.PASS);
    assertThat(swap.apply(2, 3).divergence().orElseThrow())
        .returns("moved op: memref.load", Finding::item)
        .returns(3, Finding::referenceLine)
        .returns(4, Finding::generatedLine)
        .matches(Finding::blocks);
    assertThat(swap.apply(3, 4).divergence().orElseThrow())
        .returns("moved op: memref.store", Finding::item)
        .matches(Finding::blocks);
  }

  @Test
  void aDroppedTritonMaskIsCritical() throws IOException {
    String text =
        Files.readString(
            Path.of(System.getProperty("project.root"), "testdata/dumps/matmul.sm90.ttir"));
    assertThat(review(text, text.replaceFirst("(tt\\.store %\\w+, %\\w+), %\\w+", "$1")).findings())
        .anyMatch(finding -> finding.blocks() && finding.item().equals("mask on a store"));
    assertThat(
            review(text, text.replaceFirst("(ptr<f16>) \\{tt.divisibility = 16 : i32}", "$1"))
                .findings())
        .filteredOn(Finding::blocks)
        .singleElement()
        .returns("pointer assume (tt.divisibility)", Finding::item);
  }

  @Test
  void onlyTheUsersPolicyNamesAGapOrAHostFault() {
    String lost = changed(TILE, "flush_to_zero =>");
    assertThat(review(TILE, lost).owner()).contains("kernel");
    assertThat(
            review(TILE, lost, "compiler_gaps: [{match: flush_to_zero, reason: not exposed}]")
                .verdict())
        .isEqualTo(Diff.Verdict.FAIL_COMPILER_BUG);
    assertThat(
            review(
                    TILE,
                    changed(lost, "<i32: 8> => <i32: 9>"),
                    "compiler_gaps: [{match: flush_to_zero, reason: x}]")
                .verdict())
        .isEqualTo(Diff.Verdict.FAIL_FIXABLE);
    assertThat(
            review(TILE, lost, "accepted: [{match: flush_to_zero, reason: no denormals}]")
                .verdict())
        .isEqualTo(Diff.Verdict.PASS_WITH_NOTES);
    assertThat(review(TILE, TILE, "host_faults: [{reason: wrong stream}]").owner())
        .contains("host");
  }

  @Test
  void aPrivateDialectsPolicyMakesAnEquivalenceANote() {
    String text = "x.f @f(%a: i8, %b: i8) {\n  %s = x.add %a, %b : i8\n  x.use %s : i8\n}\n";
    String swapped = text.replace("%a, %b :", "%b, %a :");
    assertThat(review(text, swapped).verdict()).isEqualTo(Diff.Verdict.FAIL_FIXABLE);
    assertThat(review(text, swapped, "meanings: [{ops: x.add, is: add}]").verdict())
        .isEqualTo(Diff.Verdict.PASS_WITH_NOTES);
  }

  @Test
  void aPolicySaysWhereADialectWritesTheSizesUnderAView() {
    String divided = changed(TILE, "shape = [%n] => sizes = [%n]");
    String asked =
        changed(
            divided,
            "%tiles = divi %n, %c8 signed rounding<positive_inf> : tile<i32> => && %i = mini %bx,"
                + " %tiles signed : tile<i32> => && %x, %t1 => %s = get_index_space_shape %w :"
                + " partition_view<tile=(8)> -> tile<i32>;%i = mini %bx, %s signed : tile<i32>;%x,"
                + " %t1");
    String policy = "view_sizes: [{text: 'sizes=\\[(.*?)]', unless: %s}]";
    assertThat(review(divided, asked).verdict()).isEqualTo(Diff.Verdict.FAIL_FIXABLE);
    assertThat(review(divided, asked, policy.formatted("dim_map")).verdict())
        .isEqualTo(Diff.Verdict.PASS_WITH_NOTES);
    assertThat(review(divided, asked, policy.formatted("padding_value")).verdict())
        .isEqualTo(Diff.Verdict.FAIL_FIXABLE);
  }

  @Test
  void longLiteralsAreComparedByTheirNumbers() {
    String text =
        "%%w = arith.constant dense<[%s%s]> : tensor<2001xf32>\n"
            + "\"a.use\"(%%w) : (tensor<2001xf32>) -> ()";
    String weights = text.formatted("1.5, ".repeat(2000), "2.0");
    String respelled = text.formatted("1.500000e+00,\n".repeat(2000), "2.00");
    String changed = text.formatted("1.5, ".repeat(2000), "3.0");
    assertThat(review(weights, respelled).verdict()).isEqualTo(Diff.Verdict.PASS);
    assertThat(review(weights, changed).verdict()).isNotEqualTo(Diff.Verdict.PASS);
  }

  @Test
  void aLongChainNeedsNoDeepStack() {
    String text =
        IntStream.range(0, 20_000)
            .mapToObj(i -> "%v" + (i + 1) + " = math.absi %v" + i + " : i32\n")
            .collect(joining("", "func.func @f(%v0: i32) -> i32 {\n", "return %v20000 : i32\n}\n"));
    assertThat(review(text, text.replace("math.absi %v7 ", "math.ctlz %v7 ")).lines())
        .containsExactly("-   9: %v8 = math.absi %v7 : i32", "+   9: %v8 = math.ctlz %v7 : i32");
  }

  @Test
  void aViewIsJudgedByItsAccessesEvenIfItsShapeIsAskedFirst() {
    String text =
        changed(
            TILE,
            "%i = mini %bx, %tiles signed : tile<i32> => && %x, %t1 => %i = get_index_space_shape"
                + " %w : partition_view<tile=(8)> -> tile<i32>;print %i : tile<i32>;%x, %t1");
    assertThat(review(text, changed(text, "strides = [1] => strides = [2]")).verdict())
        .isEqualTo(Diff.Verdict.FAIL_FIXABLE);
  }
}
