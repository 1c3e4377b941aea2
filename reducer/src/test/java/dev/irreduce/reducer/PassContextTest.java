package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Change;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Op;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Passes that use their context, written with nothing but the public packages. */
class PassContextTest {
  private static final String TEXT =
      """
      func.func @f(%x: i32, %m: memref<i32>) -> i32 {
        %divisor = math.ctlz %x : i32
        %quotient = arith.divsi %x, %divisor : i32
        memref.store %quotient, %m[] : memref<i32>
        my.check %x : i32
        return %quotient : i32
      }
      """;

  private record UsersPass(BiFunction<Program, PassContext, List<Edit>> edits) implements Pass {
    @Override
    public String name() {
      return "mine";
    }

    @Override
    public List<Edit> propose(Program program) {
      return List.of();
    }

    @Override
    public List<Edit> propose(Program program, PassContext context) {
      return edits.apply(program, context);
    }
  }

  private record Given(Program program, PassContext context) {}

  private static Reduction reduce(Program input, Predicate<String> fails, UsersPass pass)
      throws Exception {
    return Reducer.using(Oracle.of(fails))
        .withPass(pass)
        .withOnlyEdits(List.of("mine"))
        .reduce(input);
  }

  /** What a pass is given for this input. */
  private static Given given(Program input) throws Exception {
    List<Given> seen = new ArrayList<>();
    reduce(
        input,
        text -> text.contains("divsi"),
        new UsersPass(
            (program, context) -> {
              seen.add(new Given(program, context));
              return List.of();
            }));
    return seen.get(0);
  }

  private static List<Op> named(Program program, String name) {
    return program.ops().stream().filter(op -> op.name().equals(name)).toList();
  }

  @Test
  void aStandInReplacesTheResultOfAnErasedOp() throws Exception {
    UsersPass pass =
        new UsersPass(
            (program, context) ->
                named(program, "math.ctlz").stream()
                    .map(
                        op -> {
                          PassContext.StandIn standIn =
                              context.standIn(op.results().get(0)).orElseThrow();
                          Tag tag = context.tagOfErasing(op).weakest(standIn.tag());
                          return Edit.of(
                              "any divisor will do", tag, Change.erase(op), standIn.change());
                        })
                    .toList());
    Reduction result = reduce(Program.parse("a.mlir", TEXT), text -> text.contains("divsi"), pass);
    assertThat(result.program().text())
        .doesNotContain("ctlz")
        .containsPattern("(?s), (%\\w+): i32\\).*arith.divsi %x, \\1 ");
    assertThat(result.tag()).isEqualTo(Tag.RELAX);
  }

  @Test
  void theContextGivesTagsAndScopes() throws Exception {
    Given given = given(Program.parse("a.mlir", TEXT));
    PassContext context = given.context();
    Op count = named(given.program(), "math.ctlz").get(0);
    Op store = named(given.program(), "memref.store").get(0);
    Value quotient = store.operands().get(0);
    assertThat(context.tagOfErasing(count)).isEqualTo(Tag.PRESERVE);
    assertThat(context.tagOfErasing(store)).isEqualTo(Tag.REPLACE);
    assertThat(context.tagOfChanging(quotient)).isEqualTo(Tag.REPLACE);
    assertThat(context.tagOfChanging(count.results().get(0))).isEqualTo(Tag.RELAX);
    assertThat(context.isVisible(quotient, store)).isTrue();
    assertThat(context.isVisible(quotient, count)).isFalse();
  }

  @Test
  void theUsersOwnFactsCount() throws Exception {
    Facts facts = Facts.bundled().plus("my.facts", "dialect my\nop check : pure\n");
    Given given = given(Program.parse("a.mlir", TEXT, facts));
    assertThat(given.context().facts()).isSameAs(facts);
    assertThat(given.context().tagOfErasing(named(given.program(), "my.check").get(0)))
        .isEqualTo(Tag.PRESERVE);
  }

  @Test
  void theContextKnowsWhichOpsTheCutFoundNeeded() throws Exception {
    List<List<String>> needed = new ArrayList<>();
    UsersPass pass =
        new UsersPass(
            (program, context) -> {
              needed.add(program.ops().stream().filter(context::isNeeded).map(Op::name).toList());
              return List.of();
            });
    Reducer.using(Oracle.of(text -> text.contains("divsi")))
        .withPass(pass)
        .withOnlyEdits(List.of("cut", "mine"))
        .reduce(Program.parse("a.mlir", TEXT));
    assertThat(needed.get(0)).containsExactly("func.func", "arith.divsi");
  }

  @Test
  void anOpOfAnotherProgramIsRefused() throws Exception {
    PassContext context = given(Program.parse("a.mlir", TEXT)).context();
    Op other = Program.parse("b.mlir", TEXT).ops().get(1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> context.tagOfErasing(other))
        .withMessageContaining("another program");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x.a", "x.b"})
  void theEditWithTheLowerRiskIsTriedFirst(String safer) throws Exception {
    UsersPass pass =
        new UsersPass(
            (program, context) ->
                program.ops().stream()
                    .map(
                        op ->
                            Edit.of("it can go", Tag.RELAX, Change.erase(op))
                                .withRisk(op.name().equals(safer) ? 0.1 : 0.9))
                    .toList());
    Reduction result =
        reduce(Program.parse("a.mlir", "x.a\nx.b\n"), text -> text.contains("x."), pass);
    assertThat(result.program().ops()).hasSize(1).noneMatch(op -> op.name().equals(safer));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1, -0.5, Double.NaN})
  void aRiskMustLieBetweenZeroAndOne(double risk) {
    Edit edit =
        Edit.of("it can go", Tag.RELAX, Change.erase(Program.parse("a.mlir", TEXT).ops().get(1)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> edit.withRisk(risk))
        .withMessageContaining("above 0 and below 1");
  }
}
