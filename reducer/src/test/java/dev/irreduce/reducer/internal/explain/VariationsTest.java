package dev.irreduce.reducer.internal.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VariationsTest {
  private static final String UNKNOWN_DIALECT =
      """
      func.func @f(%a: !my.ref<4xi16>, %n: i16) -> i16 {
        %0 = my.combine less, %n, %n {axis = 1 : i16} : i16
        my.poke %0, %a[%n] : !my.ref<4xi16>
        return %0 : i16
      }
      """;

  /** The first text for each change, on one line. */
  private static Map<String, String> variants(String result, String input, FactTable facts) {
    Program program = Program.parse(Source.of("result", result), facts);
    Repertoire parts =
        new Repertoire(Program.parse(Source.of("input", input), facts), false, false);
    Map<String, String> texts = new LinkedHashMap<>();
    for (Agenda.Draft draft : new Agenda(program).make(Variations.of(program, parts))) {
      texts.putIfAbsent(
          (draft.variation().topic().subject() + ": " + draft.variation().label()).replace("`", ""),
          draft.program().source().text().replaceAll("\\s+", " "));
    }
    return texts;
  }

  private static Map<String, String> variants(String text) {
    return variants(text, text, FactTable.bundled());
  }

  @Test
  void aTypeChangesEverywhereButInAttributes() {
    assertThat(variants(UNKNOWN_DIALECT).get("The type i16: with i64"))
        .contains("!my.ref<4xi64>, %n: i64) -> i64", "{axis = 1 : i16} : i64");
  }

  @Test
  void aConstantFollowsItsType() {
    Map<String, String> all = variants("%0 = arith.constant 2 : i32\n");
    assertThat(all.get("The type i32: with f32")).contains("2.0 : f32");
    assertThat(all.get("The scalars of type i32: with vector<4xi32>"))
        .contains("dense<2> : vector<4xi32>");
  }

  @Test
  void aRankChangesWithItsSubscripts() {
    Map<String, String> all = variants(UNKNOWN_DIALECT);
    assertThat(all.get("The type !my.ref<4xi16>: with rank 2"))
        .contains("%a[%n, %n] : !my.ref<4x4xi16>");
    assertThat(all.get("The type !my.ref<4xi16>: with rank 0")).contains("%a[] : !my.ref<i16>");
  }

  @Test
  void oneUseOfAValueChangesAlone() {
    assertThat(
            variants(UNKNOWN_DIALECT)
                .get("Operand 1 of my.combine (%n): with a new function argument"))
        .contains("%n: i16, %v0: i16)", "less, %n, %v0 {", "%a[%n]")
        .doesNotContain("placeholder");
  }

  @Test
  void siblingsKeywordsAndAttributesAreLearntFromTheInput() {
    String input =
        UNKNOWN_DIALECT.replace(
            "  return",
            """
              %1 = my.combine greater, %0, %n {axis = 5 : i16, exact} : i16
              %2 = my.blend less, %0, %1 : i16
              %3 = my.negate %2 : i16
              return\
            """);
    Map<String, String> all = variants(UNKNOWN_DIALECT, input, FactTable.bundled());
    assertThat(all.get("The op my.combine: with my.blend")).contains("my.blend less, %n, %n");
    assertThat(all.get("The keyword less of my.combine: with greater")).contains("greater, %n");
    assertThat(all.get("The options of my.combine: with {exact}")).contains("{exact, axis = 1");
    assertThat(all.get("The attribute axis of my.combine: with axis = 5 : i16"))
        .contains("{axis = 5 : i16}");
    assertThat(all.values()).noneMatch(text -> text.contains("my.negate"));
  }

  @Test
  void factsAddAlternativesAndSurviveBeingPrinted() {
    FactTable stated =
        FactTable.bundled()
            .plus(
                "my.facts",
                """
                dialect my
                vary name => combine mix
                vary keyword combine => less equal
                vary option peek|poke => {cached = true}
                vary type !my\\.ref<(.*)> => !my.box<$1>
                vary user i\\d+ => my.print $value : $type
                """);
    FactTable facts = FactTable.none().plus("printed", stated.text());
    assertThat(String.join("\n", variants(UNKNOWN_DIALECT, UNKNOWN_DIALECT, facts).values()))
        .contains(
            "my.mix less",
            "my.combine equal",
            "%a[%n] {cached = true} :",
            "%a: !my.box<4xi16>",
            "my.print %0 : i16");
  }

  @Test
  void withNoToolToScreenThemVariantsUseOnlyTheDialectsOfTheInput() {
    assertThat(variants(UNKNOWN_DIALECT).values())
        .isNotEmpty()
        .noneMatch(text -> text.matches(".*\\b(arith|scf|llvm|affine)\\..*"));
  }
}
