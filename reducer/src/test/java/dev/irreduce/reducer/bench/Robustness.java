package dev.irreduce.reducer.bench;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.judge.Budget;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.SearchOptions;
import dev.irreduce.reducer.internal.search.Start;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Reduces every corpus file under an oracle that always agrees and one that never does. The second
 * tries every edit on its own. Argument: SHARED-FOLDER.
 */
public final class Robustness {
  /**
   * Refusing every edit takes time in the square of a file's size, so larger files get a budget.
   */
  private static final int SMALL_BYTES = 12_000;

  private static final Budget CAPPED = Budget.of(1, 300);

  private Robustness() {}

  public static void main(String[] arguments) throws IOException {
    List<Path> files = new Inputs(Path.of(arguments[0])).corpus("");
    AtomicLong candidates = new AtomicLong();
    AtomicLong faults = new AtomicLong();
    files.parallelStream()
        .forEach(
            file -> {
              for (Verdict verdict : List.of(Verdict.SURVIVES, Verdict.DISAPPEARS)) {
                Journal journal = new Journal();
                List<String> problems = new ArrayList<>();
                journal.listen(
                    (attempt, proposal) ->
                        proposal
                            .program()
                            .problems(1)
                            .forEach(problem -> problems.add(attempt.pass() + ": " + problem)));
                try {
                  Program input = Program.parse(Source.read(file), FactTable.bundled());
                  String text = input.source().text();
                  Oracle oracle =
                      candidate ->
                          Outcome.of(
                              candidate.text().equals(text) ? Verdict.SURVIVES : verdict, "");
                  Search.Result result =
                      new Search(
                              Start.at(input, Outcome.of(Verdict.SURVIVES, "")),
                              oracle,
                              journal,
                              SearchOptions.DEFAULT,
                              verdict == Verdict.DISAPPEARS
                                      && input.source().raw().length() > SMALL_BYTES
                                  ? CAPPED
                                  : Budget.DEFAULT)
                          .run();
                  problems.addAll(result.warnings());
                  if (verdict == Verdict.SURVIVES && !result.program().ops().isEmpty()) {
                    problems.add(result.program().ops().size() + " ops are left");
                  }
                } catch (IOException | RuntimeException e) {
                  problems.add(e + " at " + Arrays.asList(e.getStackTrace()).subList(0, 6));
                }
                problems.forEach(
                    problem -> System.out.println(file + " (" + verdict + "): " + problem));
                candidates.addAndGet(journal.attempts().size());
                faults.addAndGet(problems.size());
              }
            });
    System.out.println(
        files.size() + " files, " + candidates + " candidates, " + faults + " faults");
    System.exit(faults.get() == 0 ? 0 : 1);
  }
}
