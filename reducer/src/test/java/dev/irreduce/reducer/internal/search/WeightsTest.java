package dev.irreduce.reducer.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Reducer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WeightsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "%w = x.constant dense<\"0xHEX\"> : tensor<4096xf32>\nx.needed %w",
        "%w = x.constant dense<[LIST0]> : tensor<4097xi8>\nx.needed %w",
        "#w = dense<\"0xHEX\"> : tensor<4096xf32>\nx.needed {a = #w}",
        "x.needed dense_resource<w> : tensor<4096xf32>\n"
            + "{-# dialect_resources: {builtin: {w: \"0xHEX\"}} #-}"
      })
  void weightsGoInTheFirstCandidate(String shape) throws Exception {
    String input =
        shape.replace("HEX", "0000803F".repeat(4096)).replace("LIST", "7, ".repeat(4096));
    List<String> asked = new ArrayList<>();
    Reducer.reduce(input, text -> asked.add(text) && text.contains("x.needed"));
    assertThat(asked.stream().filter(text -> !text.equals(input)).findFirst().orElseThrow())
        .contains("x.needed")
        .hasSizeLessThan(shape.length());
  }
}
