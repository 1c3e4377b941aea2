package dev.irreduce.reducer.internal.stage;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.edit.Size;
import dev.irreduce.reducer.internal.judge.Answer;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.CacheKey;
import dev.irreduce.reducer.internal.judge.Candidate;
import dev.irreduce.reducer.internal.judge.Control;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.judge.StoreExpectations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the stages share: the best program, and what they have learnt on the way to it. */
public final class SearchState {
  private final EditPolicy policy;
  private final Requirements requirements;
  private final StoreExpectations stores;
  private final Warnings warnings;

  /** Those that every candidate must pass. */
  private final List<Control> controls;

  final BatchPlanner batches;
  final Mistakes mistakes;
  final FutileEdits futile;

  /** For each op, by {@link Edit#target}: a call in which taking it away lost the failure. */
  final Map<String, Attempt> refutations;

  /** The best program without one op, if that was seen not to fail. */
  Optional<Explanation.Passing> passing = Optional.empty();

  ProposedEdits edits = new ProposedEdits(this);
  private CacheKey.Method method = CacheKey.Method.JUDGE;
  private boolean toolReadsProgram;
  private boolean confirms;
  private Candidate best;
  private Size size;
  private int generation;
  private int calls;

  public SearchState(
      Candidate best,
      EditPolicy policy,
      Requirements requirements,
      StoreExpectations stores,
      Warnings warnings,
      List<Control> controls) {
    this.controls = controls;
    this.best = best;
    this.policy = policy;
    this.requirements = requirements;
    this.stores = stores;
    this.warnings = warnings;
    size = sizeOf(best.program());
    batches = new BatchPlanner();
    mistakes = new Mistakes();
    futile = new FutileEdits();
    refutations = new HashMap<>();
  }

  /** A copy for looking ahead. Nothing that is done to it affects the original. */
  public SearchState(SearchState other) {
    policy = other.policy.copy();
    requirements = other.requirements;
    stores = other.stores;
    warnings = new Warnings();
    controls = other.controls;
    batches = other.batches.copy();
    mistakes = other.mistakes.copy();
    futile = other.futile.copy();
    refutations = new HashMap<>(other.refutations);
    edits = other.edits.copyFor(this);
    method = other.method;
    toolReadsProgram = other.toolReadsProgram;
    confirms = other.confirms;
    best = other.best;
    size = other.size;
    generation = other.generation;
    calls = other.calls;
  }

  public Program program() {
    return best.program();
  }

  public Candidate best() {
    return best;
  }

  public EditPolicy policy() {
    return policy;
  }

  public Requirements requirements() {
    return requirements;
  }

  public Warnings warnings() {
    return warnings;
  }

  /** How many candidates have needed a call. */
  public int calls() {
    return calls;
  }

  /** Counts the steps that removed an op or an operand. After one, failed edits may work. */
  int generation() {
    return generation;
  }

  public boolean toolReadsProgram() {
    return toolReadsProgram;
  }

  /** Notes that the opt tool accepts the program, and whether it should screen each candidate. */
  public void useTool(boolean screening) {
    toolReadsProgram = true;
    method = screening ? CacheKey.Method.SCREEN : CacheKey.Method.JUDGE;
  }

  /**
   * From now on, candidates get the extra patience of a final result. If one is accepted, it needs
   * no further call to confirm it.
   */
  public void confirmEachCandidate() {
    confirms = true;
  }

  /** The answer to a proposal that is not worth a call; empty if it is worth one. */
  public Optional<Answer> refusal(@Nullable Proposal proposal) {
    if (proposal == null) {
      return Optional.of(Answer.UNFIT);
    }
    boolean probe = proposal.tag() == Tag.OBSERVE;
    if (!(probe || policy.allows(proposal.tag()))
        || !requirements.areMetBy(proposal.program(), program(), policy, probe)
        || !(probe
            || controls.stream().allMatch(control -> control.appliesTo(proposal.program())))) {
      return Optional.of(Answer.UNFIT);
    }
    // A stage that changes the command must itself make sure that it gets simpler.
    if (!probe && proposal.command().isEmpty() && !sizeOf(proposal.program()).isSimplerThan(size)) {
      return Optional.of(Answer.NO_GAIN);
    }
    return !policy.isEvaluated()
            || policy.admits(proposal.program(), candidateFor(proposal).chainTag())
        ? Optional.empty()
        : Optional.of(Answer.UNFIT);
  }

  private Size sizeOf(Program program) {
    return new Size(program, policy.failsInParser());
  }

  /** Adds what the oracle must be told about a proposal. */
  public Candidate candidateFor(Proposal proposal) {
    Candidate candidate = best.followedBy(proposal, stores, policy.allows(Tag.RELAX));
    return controls.isEmpty() || candidate.isProbe()
        ? candidate.askedBy(confirms && !candidate.isProbe() ? CacheKey.Method.CONFIRM : method)
        : candidate.guardedBy(controls);
  }

  /** Takes in an answer. If that accepts the candidate, it becomes the best program. */
  public void hear(Candidate candidate, Answer answer) {
    calls += answer.tookACall() ? 1 : 0;
    if (answer.is(Verdict.INCONCLUSIVE)) {
      warnings.add(
          "the oracle could not run on some candidates, though it ran on others; they were passed"
              + " over");
    }
    if (answer.accepted()) {
      policy.noteStep(program(), candidate.program());
      Size next = sizeOf(candidate.program());
      if (next.isSmallerInStructure(size) || !candidate.command().equals(best.command())) {
        generation++;
        refutations.clear();
      }
      best = candidate;
      size = next;
      Optional.ofNullable(answer.attempt())
          .ifPresent(call -> policy.moveTo(program(), call.outcome()));
      edits = new ProposedEdits(this);
    }
  }

  /**
   * Marks the ops that the failure most likely needs: those that the user wants kept, and the one
   * that this outcome's diagnostic names.
   */
  public void markSuspects(Outcome outcome, Program judged) {
    DiagnosticLocator.opOf(outcome, judged)
        .filter(op -> op.symbol().isEmpty() && !op.has(Trait.MODULE))
        .ifPresent(policy::markSuspect);
    program().ops().stream()
        .filter(requirements::isKept)
        .forEach(op -> policy.markNeeded(op.origin()));
  }

  /**
   * Starts from the ops that an earlier search singled out, as far as the best program has them.
   */
  public void keepSuspectsOf(SearchState earlier) {
    program().ops().stream()
        .filter(op -> earlier.policy.suspects().contains(op.origin()))
        .forEach(policy::markSuspect);
  }

  /** Why each op of the best program had to stay, as far as that is known. */
  public Explanation explanation() {
    return new Explanation(
        program().ops().stream()
            .map(
                op ->
                    new Explanation.Witness(
                        op, Optional.ofNullable(refutations.get(Edit.nameOf(op)))))
            .toList(),
        passing);
  }
}
