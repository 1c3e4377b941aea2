package dev.irreduce.reducer.internal.explain;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.edit.Evaluator;
import dev.irreduce.reducer.internal.evidence.History;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.BatchJudge;
import dev.irreduce.reducer.internal.judge.Proposal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts variants to the test until the calls are spent: first single changes, and then pairs. */
final class Inquiry {
  /** The share of the calls that waits for pairs. Single changes get what those leave. */
  private static final double FOR_PAIRS = 0.15;

  /** Answers steer the choice after each batch. Its size is fixed, so that jobs change nothing. */
  private static final int BATCH = 8;

  /** How often the opt tool is started again for the variants after one that crashed it. */
  private static final int MOST_RESTARTS = 3;

  /** A variant, and the attempt that answered it. */
  record Answered(Agenda.Draft draft, Attempt attempt) {}

  private final Calibrated oracle;
  private final BatchJudge judge;
  private final List<Attempt> earlier;
  private final IntSupplier processes;
  private final Program result;
  private final Agenda agenda;
  private final List<Answered> answers = new ArrayList<>();

  /** The opt tool, for as long as it is not known to be unable to screen. */
  private @Nullable OptTool screen;

  private int rejected;

  /** The calls that earlier attempts have saved. They count against the limit all the same. */
  private int saved;

  /**
   * Runs nothing yet.
   *
   * @param earlier the attempts of earlier explanations, whose answers still stand
   * @param processes counts all the calls of the test and of tools
   */
  Inquiry(
      Program result,
      Calibrated oracle,
      BatchJudge judge,
      List<Attempt> earlier,
      IntSupplier processes) {
    this.result = result;
    this.oracle = oracle;
    this.judge = judge;
    this.earlier = earlier;
    this.processes = processes;
    agenda = new Agenda(result);
  }

  /**
   * Asks about the variants that the evaluator admits.
   *
   * @param repertoire gives what variants are made of, for whether a tool screens them
   * @throws OracleException if the result itself no longer fails
   */
  void run(
      Optional<OptTool> opt,
      Function<Boolean, Repertoire> repertoire,
      Evaluator evaluator,
      int limit)
      throws InterruptedException, OracleException {
    screen = opt.orElse(null);
    Repertoire parts = repertoire.apply(screen != null);
    List<Agenda.Draft> singles = screened(agenda.make(Variations.of(result, parts)));
    if (opt.isPresent() && screen == null) {
      parts = repertoire.apply(false);
      singles = agenda.make(Variations.of(result, parts));
    }
    requireFailure();
    admit(singles, evaluator);
    askUpTo(limit - (int) (limit * FOR_PAIRS));
    if (spent() + 1 < limit) {
      admit(screened(agenda.make(pairs(parts))), evaluator);
    }
    askUpTo(limit);
  }

  private void admit(List<Agenda.Draft> drafts, Evaluator evaluator) throws InterruptedException {
    List<Agenda.Draft> admitted = new ArrayList<>();
    for (Agenda.Draft draft : drafts) {
      if (evaluator.admits(draft.program(), Tag.RELAX)) {
        admitted.add(draft);
      }
    }
    agenda.add(admitted);
  }

  private void requireFailure() throws InterruptedException, OracleException {
    Proposal unchanged = proposal(result, "the result still fails");
    Outcome outcome = judge.judge(List.of(unchanged)).get(0);
    judge.record(0, unchanged, outcome, false);
    if (!outcome.holds()) {
      throw new OracleException(
          "the run's result no longer shows the failure, so there is nothing to explain: "
              + Text.label(outcome.verdict())
              + " ("
              + outcome.signature()
              + ")");
    }
  }

  private List<Variation> pairs(Repertoire parts) {
    List<Variation> pairs = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    for (Answered first : answers) {
      // Two changes of one topic with the same verdict would lead to much the same pairs.
      if (!seen.add(List.of(first.draft.variation().topic(), first.attempt.outcome().verdict()))) {
        continue;
      }
      Variations next = new Variations(first.draft.program(), parts);
      first.draft.variation().sequel().accept(next, first.attempt.outcome().verdict());
      next.all().forEach(second -> pairs.add(second.after(first.draft.variation())));
    }
    return pairs;
  }

  /** The drafts that the opt tool accepts. A tool that rejects the result itself is of no use. */
  private List<Agenda.Draft> screened(List<Agenda.Draft> drafts) throws InterruptedException {
    if (screen == null || drafts.isEmpty()) {
      return drafts;
    }
    List<String> texts =
        Stream.concat(Stream.of(result), drafts.stream().map(Agenda.Draft::program))
            .map(program -> program.source().raw())
            .toList();
    List<Boolean> accepted = new ArrayList<>(screen.screen(texts));
    if (answers.isEmpty() && (accepted.isEmpty() || !accepted.get(0))) {
      screen = null;
      return drafts;
    }
    for (int restart = 0; restart < MOST_RESTARTS && accepted.size() < texts.size(); restart++) {
      accepted.addAll(screen.screen(texts.subList(accepted.size(), texts.size())));
    }
    rejected += Collections.frequency(accepted, false);
    return IntStream.range(1, accepted.size())
        .filter(accepted::get)
        .mapToObj(index -> drafts.get(index - 1))
        .toList();
  }

  /** A flaky failure takes many runs to judge one variant, so there each counts as one call. */
  private int spent() {
    return oracle.rate().isSteady() ? processes.getAsInt() + saved : answers.size();
  }

  private void askUpTo(int limit) throws InterruptedException {
    // A variant may take a second call, for a reference or for a check of its validity.
    int price = screen == null ? 2 : 1;
    while (spent() + price <= limit) {
      int before = spent();
      List<Agenda.Draft> batch = agenda.take(Math.min(BATCH, (limit - before) / price));
      if (batch.isEmpty()) {
        return;
      }
      ask(batch);
      price = Math.max(price, (spent() - before + batch.size() - 1) / batch.size());
    }
  }

  private void ask(List<Agenda.Draft> batch) throws InterruptedException {
    List<Agenda.Draft> unknown = new ArrayList<>();
    for (Agenda.Draft draft : batch) {
      Optional<Attempt> known = judge.answerAmong(earlier, proposalOf(draft));
      known.ifPresentOrElse(attempt -> hear(draft, attempt), () -> unknown.add(draft));
    }
    saved += batch.size() - unknown.size();
    List<Proposal> proposals = unknown.stream().map(Inquiry::proposalOf).toList();
    judge.judge(
        proposals,
        (outcome, index) ->
            hear(
                unknown.get(index),
                judge.record(index, proposals.get(index), sharpened(outcome), false)));
  }

  private void hear(Agenda.Draft draft, Attempt attempt) {
    answers.add(new Answered(draft, attempt));
    agenda.hear(draft, attempt.outcome().verdict());
  }

  /**
   * A search needs to know only that a candidate lost the failure. An explanation must not call a
   * variant invalid that the opt tool accepted, or say that one passes which ended in an error.
   */
  private Outcome sharpened(Outcome outcome) {
    boolean isValid = outcome.verdict() == Verdict.INVALID && screen != null;
    boolean isError =
        outcome.verdict() == Verdict.DISAPPEARS
            && outcome.exitStatus().orElse(0) != 0
            && oracle.baseline().exitStatus().orElse(0) != 0;
    return isValid || isError
        ? new Outcome(
            Verdict.CHANGES,
            outcome.signature(),
            outcome.diagnostics(),
            outcome.exitStatus(),
            outcome.time())
        : outcome;
  }

  private static Proposal proposalOf(Agenda.Draft draft) {
    Variation variation = draft.variation();
    String hypothesis = variation.topic().subject() + ": still fails " + variation.label();
    return proposal(draft.program(), hypothesis.replace("`", ""));
  }

  private static Proposal proposal(Program program, String hypothesis) {
    return new Proposal(program, History.EXPLAIN, List.of(hypothesis), Tag.OBSERVE);
  }

  List<Answered> answers() {
    return List.copyOf(answers);
  }

  boolean wasScreened() {
    return screen != null;
  }

  /** How many variants the opt tool rejected. */
  int rejected() {
    return rejected;
  }

  /** How many variants were left when the calls were spent. */
  int untried() {
    return agenda.size();
  }
}
