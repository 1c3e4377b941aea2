package dev.irreduce.reducer.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class LineDiffTest {
  private static String lines(IntStream numbers) {
    return numbers.mapToObj(n -> "line " + n + "\n").collect(Collectors.joining());
  }

  @Test
  void aSmallChangeInALongTextIsAligned() {
    String before = lines(IntStream.range(0, 50_000));
    assertThat(LineDiff.between(before, before.replace("line 70\n", "new\n"), 20))
        .isEqualTo("@@ -69,5 +69,5 @@\n line 68\n line 69\n-line 70\n+new\n line 71\n line 72\n");
  }

  @Test
  @Timeout(20)
  void theQuadraticCaseIsCutOff() {
    String diff =
        LineDiff.between(
            lines(IntStream.range(0, 200_000)), lines(IntStream.range(200_000, 400_000)), 3);
    assertThat(diff.lines())
        .containsExactly(
            "@@ too many changes to align: 200,000 lines added, 200,000 removed, order ignored @@",
            "+line 200000",
            "+line 200001",
            "[399,998 more lines]");
  }

  @Test
  void anEmptyTextHasNoLines() {
    assertThat(LineDiff.between("a\n", "", 9).lines().skip(1)).containsExactly("-a");
    assertThat(LineDiff.between("a\n", "a\n", 9)).isEmpty();
  }
}
