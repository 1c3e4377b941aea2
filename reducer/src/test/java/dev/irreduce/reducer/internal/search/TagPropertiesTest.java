package dev.irreduce.reducer.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Evaluation;
import dev.irreduce.reducer.Interpreter;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.edit.Sweep;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.pass.Passes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/**
 * Holds the tags to their word, by interpreting edited programs: a {@code preserve} edit keeps the
 * output, and a {@code replace} edit keeps the program defined.
 */
class TagPropertiesTest {
  private static final Set<Tag> PROMISES = EnumSet.of(Tag.PRESERVE, Tag.REPLACE);
  private static final Interpreter INTERPRETER = Interpreter.standard().withStepLimit(100_000);

  /**
   * Each piece makes the number {@code %r} from the earlier numbers {@code %a} and {@code %b}. It
   * is defined for all of them, but most pieces are one careless edit away from being undefined.
   */
  private static final List<String> PIECES =
      List.of(
          "%r = arith.addi %a, %b : i32",
          "%r = arith.muli %a, %b : i32",
          "%r = arith.constant -1 : i32",
          "%r = arith.constant -2147483648 : i32",
          "%r = func.call @divide(%a, %b) : (i32, i32) -> i32",
          """
          %_less = arith.cmpi slt, %a, %b : i32
          %r = arith.select %_less, %a, %b : i32\
          """,
          """
          %_low = arith.andi %b, %THREE : i32
          %_d = arith.addi %_low, %ONE : i32
          %r = arith.remui %a, %_d : i32\
          """,
          """
          %_odd = arith.ori %b, %ONE : i32
          %_d = arith.andi %_odd, %THREE : i32
          %r = arith.divui %a, %_d : i32\
          """,
          """
          %_by = arith.andi %b, %THREE : i32
          %r = arith.shli %a, %_by : i32\
          """,
          """
          %_ok = arith.cmpi sgt, %a, %ZERO : i32
          %r = scf.if %_ok -> (i32) {
            %_d = arith.constant -1 : i32
            %_q = arith.divsi %a, %_d : i32
            scf.yield %_q : i32
          } else {
            scf.yield %b : i32
          }\
          """,
          """
          %_ok = arith.cmpi ult, %a, %THREE : i32
          %_t = tensor.from_elements %a, %b, %b : tensor<3xi32>
          %r = scf.if %_ok -> (i32) {
            %_at = arith.index_cast %a : i32 to index
            %_e = tensor.extract %_t[%_at] : tensor<3xi32>
            scf.yield %_e : i32
          } else {
            scf.yield %b : i32
          }\
          """,
          """
          %_less = arith.cmpi slt, %a, %b : i32
          %r = scf.if %_less -> (i32) {
            %_sum = arith.addi %a, %b : i32
            scf.yield %_sum : i32
          } else {
            scf.yield %b : i32
          }\
          """,
          """
          %r = scf.for %_i = %ZERO to %THREE step %ONE iter_args(%_sum = %a) -> (i32) : i32 {
            %_at = arith.index_cast %_i : i32 to index
            %_old = memref.load %DATA[%_at] : memref<4xi32>
            memref.store %b, %DATA[%_at] : memref<4xi32>
            %_next = arith.addi %_sum, %_old : i32
            scf.yield %_next : i32
          }\
          """,
          """
          %_n, %r = scf.while (%_i = %ZERO, %_x = %a) : (i32, i32) -> (i32, i32) {
            %_more = arith.cmpi ne, %_i, %THREE : i32
            scf.condition(%_more) %_i, %_x : i32, i32
          } do {
          ^bb0(%_j: i32, %_y: i32):
            %_k = arith.addi %_j, %ONE : i32
            %_z = arith.xori %_y, %b : i32
            scf.yield %_k, %_z : i32, i32
          }\
          """,
          """
          %_low = arith.andi %a, %THREE : i32
          %_at = arith.index_cast %_low : i32 to index
          %_to = memref.load %ORDER[%_at] : memref<4xi32>
          %_there = arith.index_cast %_to : i32 to index
          %r = memref.load %DATA[%_there] : memref<4xi32>\
          """,
          """
          %_cell = memref.alloca() : memref<i32>
          memref.store %a, %_cell[] : memref<i32>
          %r = memref.load %_cell[] : memref<i32>\
          """,
          """
          %_cell = memref.get_global @cell : memref<i32>
          %_odd = arith.ori %b, %ONE : i32
          func.call @put(%_cell, %_odd) : (memref<i32>, i32) -> ()
          %_d = memref.load %_cell[] : memref<i32>
          %r = arith.divui %a, %_d : i32\
          """,
          """
          %_cell = memref.alloc() : memref<i32>
          func.call @put(%_cell, %a) : (memref<i32>, i32) -> ()
          %r = func.call @get(%_cell) : (memref<i32>) -> i32
          memref.dealloc %_cell : memref<i32>\
          """,
          """
          %_bad = ub.poison : i32
          %_never = arith.cmpi ne, %b, %b : i32
          %r = arith.select %_never, %_bad, %a : i32\
          """,
          """
          vector.print %a : i32
          %r = arith.subi %a, %b : i32\
          """);

  private static final String FRAME =
      """
      memref.global "private" @data : memref<4xi32> = dense<[7, 0, -9, 40]>
      memref.global "private" @order : memref<4xi32> = dense<[2, 0, 3, 1]>
      memref.global "private" @cell : memref<i32> = dense<0>
      func.func private @put(%to: memref<i32>, %x: i32) {
        memref.store %x, %to[] : memref<i32>
        return
      }
      func.func private @get(%from: memref<i32>) -> i32 {
        %x = memref.load %from[] : memref<i32>
        return %x : i32
      }
      func.func private @divide(%x: i32, %y: i32) -> i32 {
        %none = arith.constant 0 : i32
        %ok = arith.cmpi ne, %y, %none : i32
        cf.cond_br %ok, ^divide, ^done(%x : i32)
      ^divide:
        %q = arith.divui %x, %y : i32
        cf.br ^done(%q : i32)
      ^done(%result: i32):
        return %result : i32
      }
      func.func @main() -> i32 {
      %ZERO = arith.constant 0 : i32
      %ONE = arith.constant 1 : i32
      %THREE = arith.constant 3 : i32
      %DATA = memref.get_global @data : memref<4xi32>
      %ORDER = memref.get_global @order : memref<4xi32>
      %v0 = arith.constant 0 : i32
      %v1 = arith.constant 37 : i32
      """;

  /** A piece, and how far back its two inputs were made. */
  private record Choice(String piece, int a, int b) {}

  @Provide
  Arbitrary<String> programs() {
    Arbitrary<Integer> back = Arbitraries.integers().between(0, 3);
    return Combinators.combine(Arbitraries.of(PIECES), back, back)
        .as(Choice::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(6)
        .map(TagPropertiesTest::assemble);
  }

  private static String assemble(List<Choice> choices) {
    StringBuilder text = new StringBuilder(FRAME);
    int last = 1;
    for (Choice choice : choices) {
      text.append(
              choice
                  .piece()
                  .replaceAll("%a\\b", "%v" + Math.max(0, last - choice.a()))
                  .replaceAll("%b\\b", "%v" + Math.max(0, last - choice.b()))
                  .replaceAll("%r\\b", "%v" + (last + 1))
                  .replace("%_", "%p" + last + "_"))
          .append('\n');
      last++;
    }
    return text + "return %v" + last + " : i32\n}\n";
  }

  @Property(tries = 60)
  void eachEditKeepsItsPromise(@ForAll("programs") String text) throws InterruptedException {
    Program input = Program.parse("a.mlir", text);
    String output = outputOf(text);
    EditPolicy policy = new EditPolicy(input, PROMISES, false);
    EditContext context = new EditContext(input, policy);
    for (Pass pass : Passes.all()) {
      for (Edit edit : pass.propose(context)) {
        Program edited = Rewriter.apply(input, edit.changes()).orElse(null);
        if (edited != null && PROMISES.contains(edit.tag())) {
          Sweep.Result swept = Sweep.all(input, edited, policy);
          assertThat(breach(swept.program(), edit.tag().weakest(swept.tag()), output))
              .as("%s: %s", pass.name(), edit.hypothesis())
              .isEmpty();
        }
      }
    }
  }

  /** This covers the cut, batches of edits, and edits of programs that were edited before. */
  @Property(tries = 40)
  void eachCandidateOfASearchKeepsItsPromise(@ForAll("programs") String text)
      throws InterruptedException {
    String output = outputOf(text);
    List<String> breaches = new ArrayList<>();
    List<Tag> asked = new ArrayList<>();
    Oracle oracle =
        new Oracle() {
          @Override
          public Outcome judge(Candidate candidate) throws InterruptedException {
            asked.add(candidate.tag());
            breach(Program.parse("a.mlir", candidate.text()), candidate.tag(), output)
                .ifPresent(breaches::add);
            boolean keeps = candidate.text().equals(text) || candidate.text().hashCode() % 3 == 0;
            return Outcome.of(keeps ? Verdict.SURVIVES : Verdict.DISAPPEARS, "");
          }

          @Override
          public Set<Tag> tags() {
            return PROMISES;
          }
        };
    Outcome baseline = Outcome.of(Verdict.SURVIVES, "");
    new Search(
            Program.parse("a.mlir", text), oracle, baseline, new Journal(), SearchOptions.DEFAULT)
        .run();
    assertThat(asked).isNotEmpty();
    assertThat(breaches.stream().findFirst()).isEmpty();
  }

  private static String outputOf(String text) throws InterruptedException {
    Evaluation run = evaluate(text);
    assertThat(run.problems()).as("the generated program").isEmpty();
    return run.output();
  }

  /** How a program breaks the promise of its tag, if it does. */
  private static Optional<String> breach(Program program, Tag tag, String output)
      throws InterruptedException {
    // A program that lost its `main`, or that does not parse, cannot be run by any test.
    String text = program.source().text();
    if (!PROMISES.contains(tag) || !program.faults().isEmpty() || !text.contains("@main(")) {
      return Optional.empty();
    }
    Evaluation run = evaluate(text);
    boolean kept =
        run.status() == Evaluation.Status.FINISHED
            && (tag != Tag.PRESERVE || run.output().equals(output));
    return kept
        ? Optional.empty()
        : Optional.of(tag + " gave " + run.output() + run.problems() + " for\n" + text);
  }

  private static Evaluation evaluate(String text) throws InterruptedException {
    return INTERPRETER.run(dev.irreduce.parser.Program.parse("a.mlir", text), "main");
  }
}
