package dev.irreduce.parser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Walking and editing, with nothing but the public package. */
class PublicApiTest {
  private static final String TEXT =
      """
      // Größe
      func.func private @id(%v: i32) -> i32
      func.func @f(%x: i32) -> i32 {
        %sum = arith.addi %x, %x {note = "é", fast} : i32
        %same = call @id(%sum) : (i32) -> i32
        cf.br ^exit(%same : i32)
      ^exit(%r: i32):
        return %r : i32
      }
      """;

  private final Program program = Program.parse("a.mlir", TEXT);
  private final Op add = op("arith.addi");
  private final Value sum = add.results().get(0);

  private Op op(String name) {
    return program.ops().stream().filter(op -> op.name().equals(name)).findFirst().orElseThrow();
  }

  private String after(Change... changes) {
    return program.apply(List.of(changes)).orElseThrow().text();
  }

  @Test
  void opsComeInTheOrderOfTheTextWithTheirDialects() {
    assertThat(program.ops())
        .extracting(Op::name)
        .containsExactly(
            "func.func", "func.func", "arith.addi", "func.call", "cf.br", "func.return");
    assertThat(program.opCounts()).containsEntry("func.func", 2).hasSize(5);
  }

  @Test
  void everyWayToAThingGivesAnEqualOne() {
    Op function = add.parent().orElseThrow();
    List<Block> blocks = function.regions().get(0).blocks();
    assertThat(function).isEqualTo(program.ops().get(1)).hasSameHashCodeAs(program.ops().get(1));
    assertThat(function.regions()).isEqualTo(program.ops().get(1).regions());
    assertThat(function.parent()).isEmpty();
    assertThat(add.block()).isEqualTo(blocks.get(0));
    assertThat(op("cf.br").successors()).containsExactly(blocks.get(1));
    assertThat(blocks.get(1).label()).contains("^exit");
    assertThat(blocks.get(1).arguments()).isEqualTo(op("func.return").operands());
    assertThat(sum.producer()).contains(add);
    assertThat(sum.users()).containsExactly(op("func.call"));
    assertThat(op("func.func").referrers()).containsExactly(op("func.call"));
    assertThat(add).isNotEqualTo(Program.parse("a.mlir", TEXT).ops().get(2));
  }

  @Test
  void anOpTellsItsTextInCharactersAndItsPlaceInBytes() {
    assertThat(add.line()).isEqualTo(4);
    assertThat(add.text())
        .isEqualTo("%sum = arith.addi %x, %x {note = \"é\", fast} : i32")
        .isEqualTo(new String(program.bytes(), add.span().start(), add.span().length(), UTF_8));
    assertThat(add.attribute("note")).contains("\"é\"");
    assertThat(add.attribute("fast")).contains("");
    assertThat(add.attribute("absent")).isEmpty();
    assertThat(sum.type()).contains("i32");
    assertThat(op("func.func").symbol()).contains("id");
  }

  @Test
  void changesLeaveTheRestAndTheOriginalAlone() {
    assertThat(after(Change.erase(add), Change.replaceUses(sum, add.operands().get(0))))
        .isEqualTo(TEXT.replace("  " + add.text() + "\n", "").replace("%sum", "%x"));
    assertThat(after(Change.replace(new Span(0, 0), "// ß\n"))).isEqualTo("// ß\n" + TEXT);
    assertThat(after(Change.erase(add), Change.substitute(sum, "arith.constant 0 : i32")))
        .contains("= arith.constant 0 : i32")
        .doesNotContain("arith.addi");
    program.bytes()[0] = 'x';
    assertThat(after()).isEqualTo(TEXT);
  }

  @Test
  void anOpMayBeReplacedByOneWithTheSameResults() {
    assertThat(after(Change.replace(add, "%sum = my.op \"ü\" : i32")))
        .isEqualTo(TEXT.replace(add.text(), "%sum = my.op \"ü\" : i32"));
  }

  @Test
  void changesThatBreakTheProgramGiveNone() {
    assertThat(program.apply(List.of(Change.erase(add)))).isEmpty();
    assertThat(program.apply(List.of(Change.replace(add, "%sum = my.op {")))).isEmpty();
    assertThat(
            program.apply(
                List.of(Change.replace(add, "%sum = my.a"), Change.replace(add, "%sum = my.b"))))
        .isEmpty();
  }

  @Test
  void aChangeToAnotherProgramIsRefused() {
    Program other = Program.parse("b.mlir", "my.op\n");
    assertThatThrownBy(() -> other.apply(List.of(Change.erase(add))))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> other.apply(List.of(Change.replace(add.span(), ""))))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void parseThrowsTheProblemThatReadLists() {
    String text = "my.op\nmy.use %lost : i32\n";
    List<Problem> problems =
        Program.read("b.mlir", text.getBytes(UTF_8), Facts.bundled()).problems(5);
    assertThat(problems)
        .extracting(each -> each.line() + ":" + each.column())
        .containsExactly("2:8");
    assertThatThrownBy(() -> Program.parse("b.mlir", text))
        .isInstanceOfSatisfying(
            ParseException.class,
            thrown -> assertThat(thrown.problem()).isEqualTo(problems.get(0)));
  }

  @Test
  void moreFactsMakeANewSet() {
    Facts known = Facts.none();
    Facts more = known.plus("my.facts", "dialect my\nop make : pure result='index'\n");
    Function<Facts, Optional<String>> type =
        facts ->
            Program.parse("b.mlir", "%0 = my.make\n", facts).ops().get(0).results().get(0).type();
    assertThat(type.apply(more)).contains("index");
    assertThat(type.apply(known)).isEmpty();
    assertThatThrownBy(() -> known.plus("bad.facts", "dialect my\nop make : shiny\n"))
        .isInstanceOf(ParseException.class)
        .hasMessageStartingWith("bad.facts:2:");
  }

  @Test
  void anOpShowsItsAttributesTypesLocationAndTraits() {
    assertThat(add.attributes().keySet()).containsExactly("note", "fast");
    assertThat(add.attributes().values())
        .extracting(Located::value)
        .containsExactly(new Attribute.Quoted("é"), new Attribute.Unit());
    assertThat(after(Change.replace(add.attributes().get("note").span(), "1")))
        .isEqualTo(TEXT.replace("\"é\"", "1"));
    assertThat(add.traits()).containsExactly("elementwise", "pure", "total");
    assertThat(add.location()).isEmpty();

    Op aliased =
        Program.parse("b.mlir", "!t = i8\n%0 = \"d.op\"() : () -> tuple<!t> loc(unknown)")
            .ops()
            .get(0);
    assertThat(aliased.types())
        .extracting(type -> type.value().text())
        .containsExactly("tuple<!t>", "!t");
    assertThat(aliased.results().get(0).parsedType())
        .contains(new Type.TupleType(List.of(new Type.IntegerType("i", 8))));
    assertThat(aliased.location().map(Located::value))
        .contains(new Attribute.Location(new Attribute.UnknownPlace()));
  }

  @Test
  void factsCanBeQueriedAndPrinted() {
    String text =
        """
        dialect my
        op early : reads
        op * : whole result=first
        op f : function
        op f : pure
        """;
    Facts facts = Facts.bundled().plus("my", "\ufeff" + text);
    Facts reread = Facts.none().plus("printed", facts.text());
    assertThat(reread.text()).isEqualTo(facts.text());
    assertThat(reread.traits("my.f"))
        .containsExactly("function", "isolated", "pure", "symbol", "whole");
    assertThat(reread.traits("my.early")).containsExactly("reads");
    assertThat(reread.settings("my.other")).isEqualTo(Map.of("result", "first"));
    assertThat(reread.settings("func.return")).isEqualTo(Map.of("syntax", "$typed"));
    assertThat(reread.traits("unknown.op")).isEmpty();
  }
}
