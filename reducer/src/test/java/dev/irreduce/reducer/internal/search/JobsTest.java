package dev.irreduce.reducer.internal.search;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.RandomPrograms;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Budget;
import dev.irreduce.reducer.internal.judge.Journal;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Calls that run ahead of the search. */
class JobsTest {
  private static final Outcome BASELINE = Outcome.of(Verdict.SURVIVES, "");

  @Provide
  Arbitrary<String> texts() {
    return RandomPrograms.texts();
  }

  private static Predicate<String> keepingMarksOf(Program input) {
    List<String> marks =
        input.opCounts().keySet().stream().filter(name -> name.startsWith("test.mark")).toList();
    return text -> marks.stream().allMatch(text::contains);
  }

  private static Journal search(Program input, Oracle oracle, int jobs) {
    Journal journal = new Journal();
    Search.Result result =
        new Search(
                Start.at(input, BASELINE),
                oracle,
                journal,
                SearchOptions.DEFAULT,
                Budget.of(jobs, Integer.MAX_VALUE))
            .run();
    assertThat(result.ending()).isEqualTo(Ending.FIXPOINT);
    return journal;
  }

  @Property(seed = "7", tries = 12)
  void theSearchAsksTheSameWithAnyNumberOfJobs(
      @ForAll("texts") String text, @ForAll @IntRange(min = 2, max = 8) int jobs) {
    Program input = Program.parse("a.mlir", text);
    Oracle quick = Oracle.of(keepingMarksOf(input));
    Oracle uneven =
        candidate -> {
          Thread.sleep(Math.floorMod(candidate.text().hashCode(), 12));
          return quick.judge(candidate);
        };
    assertThat(search(input, uneven, jobs).attempts())
        .extracting(each -> each.text() + each.expectation() + each.attempt(), Attempt::kept)
        .isEqualTo(
            search(input, quick, 1).attempts().stream()
                .map(
                    attempt ->
                        tuple(
                            attempt.text() + attempt.expectation() + attempt.attempt(),
                            attempt.kept()))
                .toList());
  }

  @Example
  void callsThatTheSearchNeverWantsAreCancelled() {
    Program input = Program.parse("a.mlir", RandomPrograms.generate(3));
    Oracle quick = Oracle.of(keepingMarksOf(input));
    Set<String> wanted =
        search(input, quick, 1).attempts().stream().map(attempt -> attempt.text()).collect(toSet());
    CountDownLatch strayStarted = new CountDownLatch(1);
    AtomicInteger running = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    search(
        input,
        candidate -> {
          most.accumulateAndGet(running.incrementAndGet(), Math::max);
          try {
            if (!wanted.contains(Hashes.of(candidate.bytes()))) {
              strayStarted.countDown();
              // Only a cancellation ends this, so without those the search would run out of jobs.
              new CountDownLatch(1).await();
            }
            strayStarted.await(50, TimeUnit.MILLISECONDS);
            return quick.judge(candidate);
          } finally {
            running.decrementAndGet();
          }
        },
        4);
    assertThat(strayStarted.getCount()).isZero();
    assertThat(most).hasValueBetween(2, 4);
    assertThat(running).hasValue(0);
  }
}
