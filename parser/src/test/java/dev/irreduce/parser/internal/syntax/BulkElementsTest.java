package dev.irreduce.parser.internal.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.typed.Literals;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BulkElementsTest {
  private static final int MANY = 3_000;

  private static String list(String element) {
    return "[" + element + (", " + element).repeat(MANY - 1) + "]";
  }

  private static List<Kind> kinds(String text) {
    Tokens tokens = new Tokens(text);
    return IntStream.range(0, tokens.count()).mapToObj(tokens::kind).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1",
        "-1.25e+00",
        "0x7FC00000",
        "true",
        "false",
        "(1.0,\r\n2.0)",
        "[[1, 2], [3, 4]]"
      })
  void aLongLiteralIsAFewTokens(String element) {
    String literal = "dense<" + list(element) + ">";
    Tokens tokens = new Tokens(literal + " : T");
    assertThat(tokens.fault()).isEmpty();
    assertThat(tokens.count()).isEqualTo(new Tokens(element).count() + 9);
    assertThat(Literals.denseAt(tokens, 0).orElseThrow().span().end()).isEqualTo(literal.length());
  }

  @Test
  void longRowsAreFoldedToo() {
    String row = list("1");
    assertThat(kinds("dense<[" + row + ", " + row + ", " + row + "]>")).hasSize(12);
  }

  @Test
  void everyElementCanStillBeRead() {
    assertThat(Attribute.parse("dense<" + list("7") + ">"))
        .isEqualTo(new Attribute.Dense(list("7")));
    assertThat(Literals.elements(list("7"), Type.parse("i8")).orElseThrow()).hasSize(MANY);
  }

  @Test
  void otherListsKeepTheirItems() {
    for (String text :
        List.of(
            "dense<[1, 2, 3]>",
            list("1"),
            "dense<[1]> " + list("1"),
            "dense<" + list("%a") + ">",
            "dense<" + list("\"]\"") + ">")) {
      assertThat(kinds(text)).doesNotContain(Kind.ELEMENTS);
    }
  }

  @Test
  void aBracketThatIsNeverClosedIsStillFound() {
    assertThat(new Tokens("dense<[1, " + list("1") + ">").fault()).isPresent();
    assertThat(new Tokens("dense<[1, (" + list("1") + "]>").fault()).isPresent();
  }
}
