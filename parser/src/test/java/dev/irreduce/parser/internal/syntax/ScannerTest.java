package dev.irreduce.parser.internal.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.junit.jupiter.api.Test;

class ScannerTest {
  private static final List<String> PIECES =
      List.of(
          "\"0x 0x1F \" \\ % # @ ^ ! a e x 1 . - + < > = { } : / ( \177 \n \r \t".split(" ", -1));

  @Test
  void findsTheTokensThatThePlainLexerFinds() {
    Random random = new Random(1);
    for (int round = 0; round < 5_000; round++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(20, 0, PIECES.size() + 3)
          .forEach(i -> text.append(i < PIECES.size() ? PIECES.get(i) : " "));
      assertThat(scanned(text.toString())).as("%s", text).isEqualTo(lexed(text.toString()));
    }
  }

  private static List<List<Integer>> scanned(String text) {
    List<List<Integer>> tokens = new ArrayList<>();
    Scanner scanner = new Scanner(text);
    for (int start = 0; start < text.length(); start = scanner.end()) {
      int type = scanner.match(start);
      if (type != MlirLexer.SPACE) {
        tokens.add(List.of(type, start, scanner.end()));
      }
    }
    return tokens;
  }

  private static List<List<Integer>> lexed(String text) {
    List<List<Integer>> tokens = new ArrayList<>();
    for (Token token : new MlirLexer(CharStreams.fromString(text)).getAllTokens()) {
      tokens.add(List.of(token.getType(), token.getStartIndex(), token.getStopIndex() + 1));
    }
    return tokens;
  }
}
