package dev.irreduce.reducer.internal.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Diagnostic;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Golden;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.edit.Evaluator;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.learn.Learner;
import dev.irreduce.reducer.internal.search.CauseChecks;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.SearchOptions;
import dev.irreduce.reducer.internal.values.MainRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GoldenTest {
  static List<Golden> goldens() throws IOException {
    return Golden.all();
  }

  /** Run with -Dgolden=update to rewrite the results and tags, then read the diff. */
  @ParameterizedTest
  @MethodSource("goldens")
  void anEditAloneGivesItsGoldenResult(Golden golden) throws Exception {
    Program input =
        Learner.taught(Program.read(Source.of("a.mlir", golden.input()), FactTable.bundled()));
    Oracle oracle = Oracle.of(text -> golden.values("needs").stream().allMatch(text::contains));
    List<Diagnostic> places =
        golden.values("suspect").stream()
            .map(text -> golden.input().indexOf(text))
            .map(offset -> input.source().problem(offset, ""))
            .map(place -> new Diagnostic("a.mlir", place.line(), place.column(), ""))
            .toList();
    // The header "interpreted" turns the interpreter on, and gives the failure's signature.
    List<String> signature = golden.values("interpreted");
    Evaluator evaluator = signature.isEmpty() ? Evaluator.NONE : new MainRunner(input, List.of());
    Outcome baseline =
        new Outcome(
            Verdict.SURVIVES,
            String.join("", signature),
            places,
            OptionalInt.empty(),
            Duration.ZERO);
    SearchOptions options =
        new SearchOptions(
            golden.edit()::equals,
            List.of(),
            false,
            Optional.empty(),
            Optional.empty(),
            SearchOptions.DEFAULT_LEAST_RATE,
            List.of(),
            CauseChecks.NONE,
            evaluator);
    Journal journal = new Journal();
    Search.Result result = new Search(input, oracle, baseline, journal, options).run();
    String tags = proposedTags(golden.edit(), input, evaluator, baseline) + stepTags(journal);
    String text = result.program().source().text();
    if ("update".equals(System.getProperty("golden"))) {
      Files.writeString(
          golden.file(),
          golden.header() + String.join(Golden.SEPARATOR, golden.input(), text, tags));
      return;
    }
    assertThat(result.warnings()).isEmpty();
    assertThat(text).isEqualTo(golden.expected()).isNotEqualTo(golden.input());
    assertThat(tags).isEqualTo(golden.tags());
  }

  private static String proposedTags(
      String kind, Program input, Evaluator evaluator, Outcome baseline) {
    EditPolicy policy = new EditPolicy(input, EnumSet.allOf(Tag.class), false);
    policy.evaluateWith(evaluator);
    policy.moveTo(input, baseline);
    EditContext context = new EditContext(input, policy);
    return Passes.all().stream()
        .filter(pass -> pass.name().equals(kind))
        .flatMap(pass -> pass.propose(context).stream())
        .map(edit -> word(edit.tag()) + ": " + edit.hypothesis() + "\n")
        .collect(Collectors.joining());
  }

  private static String stepTags(Journal journal) {
    return journal.attempts().stream()
        .filter(attempt -> attempt.kept())
        .map(attempt -> word(attempt.tag()))
        .collect(Collectors.joining(", ", "steps: ", "\n"));
  }

  private static String word(Tag tag) {
    return tag.name().toLowerCase(Locale.ROOT);
  }

  @Test
  void everyEditHasAGoldenFile() throws IOException {
    assertThat(Golden.all().stream().map(Golden::edit).collect(Collectors.toSet()))
        .containsAll(Passes.all().stream().map(Pass::name).toList());
  }
}
