package dev.irreduce.reducer.internal.search;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.RandomPrograms;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.bench.OwnChecker;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.edit.Size;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.pass.Passes;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ReducerPropertiesTest {
  /** A program, and the marks that a candidate must keep in order to fail. */
  record Bug(String text, List<String> marks) implements Predicate<String> {
    @Override
    public boolean test(String candidate) {
      return marks.stream().allMatch(candidate::contains);
    }

    Program program() {
      return Program.parse("a.mlir", text);
    }
  }

  @Provide
  Arbitrary<String> texts() {
    return RandomPrograms.texts();
  }

  @Provide
  Arbitrary<Bug> bugs() {
    return Combinators.combine(
            texts(), Arbitraries.integers().between(0, 50).list().ofMinSize(1).ofMaxSize(3))
        .as(
            (text, picks) -> {
              List<String> marks =
                  Pattern.compile("\"test\\.mark\\d+\"")
                      .matcher(text)
                      .results()
                      .map(MatchResult::group)
                      .toList();
              return new Bug(
                  text, picks.stream().map(pick -> marks.get(pick % marks.size())).toList());
            });
  }

  @Property(seed = "1", tries = 200)
  void opsCoverTheTextAndCopyingThemChangesNothing(@ForAll("texts") String text) {
    Program program = Program.parse("a.mlir", text);
    assertThat(
            program.chunks().get(0).entry().ops().stream()
                .map(op -> text.substring(op.span().start(), op.span().end()) + "\n")
                .collect(joining()))
        .isEqualTo(text);
    List<Change> renames =
        program.values().stream()
            .<Change>map(value -> new Change.Rename(value, value.groupName()))
            .toList();
    assertThat(Rewriter.apply(program, renames).orElseThrow().source().text().replace("#0", ""))
        .isEqualTo(text);
  }

  @Property(seed = "2", tries = 60)
  void noEditLeavesADanglingUse(@ForAll("texts") String text) {
    Program program = Program.parse("a.mlir", text);
    EditContext subject =
        new EditContext(program, new EditPolicy(program, EnumSet.allOf(Tag.class), false));
    program.ops().stream()
        .filter(op -> op.name().startsWith("test."))
        .limit(2)
        .forEach(subject.knowledge()::markSuspect);
    for (Pass pass : Passes.all()) {
      for (Edit edit : pass.propose(subject)) {
        String name = pass.name() + ": " + edit.hypothesis();
        // The rewriter refuses changes that would leave a use undefined.
        Program edited =
            Rewriter.apply(program, edit.changes())
                .orElseThrow(() -> new AssertionError("refused " + name));
        String shown = name + "\n" + edited.source().text();
        assertThat(edited.problems(1)).as("%s", shown).isEmpty();
        assertThat(OwnChecker.faults(edited)).as("%s", shown).isZero();
        assertThat(edited.shadowings()).as("%s", shown).isZero();
      }
    }
  }

  @Property(seed = "3", tries = 60)
  void theResultIsAcceptedAndNoOpCanBeDeleted(@ForAll("bugs") Bug bug) throws Exception {

    Program result = Program.parse("a.mlir", Reducer.reduce(bug.text(), bug));
    assertThat(result.source().text()).matches(bug);
    for (Op op : result.ops()) {
      String text = result.source().text();
      Program without =
          Program.read(
              Source.of("", text.substring(0, op.span().start()) + text.substring(op.span().end())),
              FactTable.bundled());
      assertThat(
              op.has(Trait.TERMINATOR)
                  || OwnChecker.faults(without) > 0
                  || !bug.test(without.source().text()))
          .as("%s can go from%n%s", op, text)
          .isTrue();
    }
  }

  @Property(seed = "4", tries = 40)
  void everyRunAsksTheSameQuestionsAndNoneTwice(@ForAll("bugs") Bug bug) {
    Journal first = new Journal();
    Journal second = new Journal();
    String result = search(bug, Oracle.of(bug), first);
    assertThat(search(bug, Oracle.of(bug), second)).isEqualTo(result);
    List<String> questions =
        first.attempts().stream()
            .map(each -> each.text() + each.expectation() + each.attempt())
            .toList();
    assertThat(second.attempts())
        .extracting(each -> each.text() + each.expectation() + each.attempt())
        .isEqualTo(questions);
    assertThat(first.attempts())
        .filteredOn(attempt -> attempt.tag() != Tag.OBSERVE)
        .allMatch(attempt -> attempt.attempt() == 0);
  }

  @Property(seed = "5", tries = 20)
  void aJournalReplaysWithoutTheOracle(@ForAll("bugs") Bug bug) {
    Journal first = new Journal();
    String result = search(bug, Oracle.of(bug), first);
    Oracle absent =
        candidate -> {
          throw new AssertionError("asked again");
        };
    assertThat(search(bug, absent, new Journal(first.attempts(), Map.of(), 0))).isEqualTo(result);
  }

  @Property(seed = "6", tries = 30)
  void theOracleSeesOnlyWellFormedSimplerPrograms(@ForAll("bugs") Bug bug) {
    Journal journal = new Journal();
    AtomicReference<Size> best = new AtomicReference<>(new Size(bug.program()));
    journal.listen(
        (attempt, proposal) -> {
          Program seen = Program.parse(proposal.program().source(), FactTable.bundled());
          assertThat(Integer.signum(Size.SIMPLEST_FIRST.compare(new Size(seen), best.get())))
              .isEqualTo(attempt.pass().equals("recheck") ? 0 : -1);
          best.updateAndGet(old -> attempt.kept() ? new Size(seen) : old);
        });
    search(bug, Oracle.of(bug), journal);
    assertThat(journal.attempts()).isNotEmpty();
  }

  private static String search(Bug bug, Oracle oracle, Journal journal) {
    Search.Result result =
        new Search(
                bug.program(),
                oracle,
                Outcome.of(Verdict.SURVIVES, ""),
                journal,
                SearchOptions.DEFAULT)
            .run();
    assertThat(result.warnings()).isEmpty();
    return result.program().source().text();
  }
}
