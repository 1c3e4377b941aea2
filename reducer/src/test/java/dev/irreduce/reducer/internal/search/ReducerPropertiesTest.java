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
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ReducerPropertiesTest {
  private static Program program(long seed) {
    return Program.parse("a.mlir", RandomPrograms.generate(seed));
  }

  /** Wants up to three of the program's marks. */
  private static Predicate<String> wanting(long seed) {
    List<String> marks =
        Pattern.compile("\"test\\.mark\\d+\"")
            .matcher(RandomPrograms.generate(seed))
            .results()
            .map(MatchResult::group)
            .toList();
    List<String> wanted = new Random(seed).ints(3, 0, marks.size()).mapToObj(marks::get).toList();
    return text -> wanted.stream().allMatch(text::contains);
  }

  @Property(seed = "1", tries = 200)
  void opsCoverTheTextAndCopyingThemChangesNothing(@ForAll long seed) {
    String text = RandomPrograms.generate(seed);
    Program program = program(seed);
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
  void noEditLeavesADanglingUse(@ForAll long seed) {
    Program program = program(seed);
    EditContext subject =
        new EditContext(program, new EditPolicy(program, EnumSet.allOf(Tag.class), false));
    program.ops().stream()
        .filter(op -> op.name().startsWith("test."))
        .limit(2)
        .forEach(subject.knowledge()::markSuspect);
    for (Pass pass : Passes.all()) {
      for (Edit edit : pass.propose(subject)) {
        Rewriter.apply(program, edit.changes())
            .ifPresent(
                edited -> {
                  assertThat(edited.problems(1))
                      .as("%s: %s%n%s", pass.name(), edit.hypothesis(), edited.source().text())
                      .isEmpty();
                  assertThat(OwnChecker.faults(edited))
                      .as("%s: %s%n%s", pass.name(), edit.hypothesis(), edited.source().text())
                      .isZero();
                  assertThat(edited.shadowings())
                      .as("%s: %s%n%s", pass.name(), edit.hypothesis(), edited.source().text())
                      .isZero();
                });
      }
    }
  }

  @Property(seed = "3", tries = 60)
  void theResultIsAcceptedAndNoOpCanBeDeleted(@ForAll long seed) throws Exception {
    Predicate<String> fails = wanting(seed);
    Program result = Program.parse("a.mlir", Reducer.reduce(program(seed).source().text(), fails));
    assertThat(result.source().text()).matches(fails);
    for (Op op : result.ops()) {
      String text = result.source().text();
      Program without =
          Program.read(
              Source.of("", text.substring(0, op.span().start()) + text.substring(op.span().end())),
              FactTable.bundled());
      assertThat(
              op.has(Trait.TERMINATOR)
                  || OwnChecker.faults(without) > 0
                  || !fails.test(without.source().text()))
          .as("%s can go from%n%s", op, text)
          .isTrue();
    }
  }

  @Property(seed = "4", tries = 40)
  void everyRunAsksTheSameQuestionsAndNoneTwice(@ForAll long seed) {
    Journal first = new Journal();
    Journal second = new Journal();
    String result = search(seed, Oracle.of(wanting(seed)), first);
    assertThat(search(seed, Oracle.of(wanting(seed)), second)).isEqualTo(result);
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
  void aJournalReplaysWithoutTheOracle(@ForAll long seed) {
    Journal first = new Journal();
    String result = search(seed, Oracle.of(wanting(seed)), first);
    Oracle absent =
        candidate -> {
          throw new AssertionError("asked again");
        };
    assertThat(search(seed, absent, new Journal(first.attempts(), Map.of(), 0))).isEqualTo(result);
  }

  @Property(seed = "6", tries = 30)
  void theOracleSeesOnlyWellFormedSimplerPrograms(@ForAll long seed) {
    Journal journal = new Journal();
    AtomicReference<Size> best = new AtomicReference<>(new Size(program(seed)));
    journal.listen(
        (attempt, proposal) -> {
          Program seen = Program.parse(proposal.program().source(), FactTable.bundled());
          assertThat(Integer.signum(Size.SIMPLEST_FIRST.compare(new Size(seen), best.get())))
              .isEqualTo(attempt.pass().equals("recheck") ? 0 : -1);
          best.updateAndGet(old -> attempt.kept() ? new Size(seen) : old);
        });
    search(seed, Oracle.of(wanting(seed)), journal);
    assertThat(journal.attempts()).isNotEmpty();
  }

  private static String search(long seed, Oracle oracle, Journal journal) {
    Search.Result result =
        new Search(
                program(seed),
                oracle,
                Outcome.of(Verdict.SURVIVES, ""),
                journal,
                SearchOptions.DEFAULT)
            .run();
    assertThat(result.warnings()).isEmpty();
    return result.program().source().text();
  }
}
