package dev.irreduce.parser.internal.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Laws of the parser and the rewriter, on programs of an unknown dialect with odd layout. */
@PropertyDefaults(tries = 200)
class RewriterPropertiesTest {
  /** In these, $r stands for the result, $a and $b for operands, and $body for nested ops. */
  private static final List<String> FORMS =
      List.of(
          "$r = x.make : i32",
          "$r = x.add $a,\n    $b : i32",
          "$r = \"x.generic\"($a, $b) {note = \"} // %é\"} : (i32, i32) -> i32",
          "$r = x.cast $a : i32 to !x.t<[1, 2], (i32) -> i32> loc(\"a.c\":1:2)",
          "$r = x.scope $a : i32 {\n$body}",
          "$r = \"x.region\"($b) ({\n$body}) : (i32) -> i32");

  private static final List<String> GAPS =
      List.of("\n", "\r\n", "\n\n\t", " // %r0 = x.comment {\n");

  /** An op to be written. The operands are positions among the values that are in scope. */
  record Node(String form, int a, int b, String gap, List<Node> body) {}

  /** A program, with the text of each of its ops and the names of its operands, in order. */
  record Written(String text, List<String> ops, List<List<String>> operands) {
    Program program() {
      return Program.parse("a.mlir", text);
    }
  }

  @Provide
  Arbitrary<Written> programs() {
    return nodes(2)
        .map(
            nodes -> {
              List<String> ops = new ArrayList<>(List.of("%first = x.make : i32"));
              List<List<String>> operands = new ArrayList<>(List.of(List.of()));
              String rest = write(nodes, List.of("%first"), ops, operands);
              return new Written(ops.get(0) + "\n" + rest, ops, operands);
            });
  }

  private static Arbitrary<List<Node>> nodes(int depth) {
    Arbitrary<Integer> operand = Arbitraries.integers().between(0, 9);
    return Combinators.combine(
            Arbitraries.of(FORMS),
            operand,
            operand,
            Arbitraries.of(GAPS),
            depth == 0 ? Arbitraries.just(List.<Node>of()) : nodes(depth - 1))
        .as(Node::new)
        .list()
        .ofMaxSize(5)
        .withoutEdgeCases();
  }

  private static String write(
      List<Node> nodes, List<String> outer, List<String> ops, List<List<String>> operands) {
    List<String> scope = new ArrayList<>(outer);
    StringBuilder text = new StringBuilder();
    for (Node node : nodes) {
      int id = ops.size();
      String a = scope.get(node.a() % scope.size());
      String b = scope.get(node.b() % scope.size());
      ops.add("");
      operands.add(new ArrayList<>());
      if (node.form().contains("$a")) {
        operands.get(id).add(a);
      }
      if (node.form().contains("$b)") || node.form().contains("$b ")) {
        operands.get(id).add(b);
      }
      String body = node.form().contains("$body") ? write(node.body(), scope, ops, operands) : "";
      ops.set(
          id,
          node.form()
              .replace("$body", body)
              .replace("$r", "%r" + id)
              .replace("$a", a)
              .replace("$b", b));
      text.append(ops.get(id)).append(node.gap());
      scope.add("%r" + id);
    }
    return text.toString();
  }

  @Property(seed = "1")
  void eachOpHasTheSpanAndTheOperandsThatWereWritten(@ForAll("programs") Written written) {
    Program program = written.program();
    assertThat(program.ops())
        .map(op -> Source.decode(program.tokens().text(op.span())))
        .isEqualTo(written.ops());
    assertThat(program.ops())
        .map(op -> op.uses().stream().map(use -> use.value().name()).toList())
        .isEqualTo(written.operands());
  }

  @Property(seed = "2")
  void overwritingOpsWithTheirOwnTextChangesNothing(@ForAll("programs") Written written) {
    Program program = written.program();
    List<Change.Overwrite> copies =
        program.chunks().get(0).entry().ops().stream()
            .map(op -> new Change.Overwrite(op.span(), program.tokens().text(op.span())))
            .toList();
    assertThat(Rewriter.apply(program, copies).orElseThrow().source().text())
        .isEqualTo(written.text());
  }

  @Property(seed = "3")
  void anOpCanBeErasedExactlyIfItIsUnused(
      @ForAll("programs") Written written, @ForAll @IntRange(max = 99) int pick) {
    Program program = written.program();
    Op op = program.ops().get(pick % program.ops().size());
    Optional<Program> edited = Rewriter.apply(program, List.of(new Change.EraseOp(op)));
    if (!op.results().get(0).uses().isEmpty()) {
      assertThat(edited).isEmpty();
      return;
    }
    assertThat(graph(edited.orElseThrow()))
        .isEqualTo(
            program.ops().stream()
                .filter(other -> !op.contains(other))
                .map(RewriterPropertiesTest::edges)
                .toList());
  }

  @Property(seed = "4")
  void renamingKeepsTheOriginsAndTheDataflow(@ForAll("programs") Written written) {
    Program program = written.program();
    Program edited =
        Rewriter.apply(
                program,
                program.values().stream().map(value -> new Change.Rename(value, "")).toList())
            .orElseThrow();
    assertThat(graph(edited)).isEqualTo(graph(program));
    assertThat(edited.values())
        .map(Value::name)
        .doesNotContainAnyElementsOf(program.values().stream().map(Value::name).toList());
  }

  @Property(seed = "5")
  void replacedUsesAllMoveWhateverTheOrderOfTheChanges(@ForAll("programs") Written written) {
    Program program = written.program();
    Value first = program.ops().get(0).results().get(0);
    List<Change> changes = new ArrayList<>();
    for (Op op : program.ops().subList(1, program.ops().size())) {
      changes.add(new Change.ReplaceUses(op.results().get(0), first));
      if (op.uses().isEmpty()) {
        changes.add(new Change.EraseOp(op));
      }
    }
    Program edited = Rewriter.apply(program, changes).orElseThrow();
    assertThat(edited.ops().get(0).results().get(0).uses())
        .hasSize(written.operands().stream().mapToInt(List::size).sum());
    Collections.reverse(changes);
    assertThat(Rewriter.apply(program, changes).orElseThrow().source().text())
        .isEqualTo(edited.source().text());
  }

  private static List<String> graph(Program program) {
    assertThat(program.problems(1)).isEmpty();
    return program.ops().stream().map(RewriterPropertiesTest::edges).toList();
  }

  /** The op and the producers of its operands, by origins, which edits do not change. */
  private static String edges(Op op) {
    return op.origin()
        + " reads "
        + op.uses().stream().map(use -> use.value().producer().origin()).toList();
  }
}
