package dev.irreduce.reducer.internal.search;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Claim;
import dev.irreduce.reducer.internal.judge.Item;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.judge.Query;
import dev.irreduce.reducer.internal.judge.StoreEffects;
import dev.irreduce.reducer.internal.judge.StoreExpectations;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Where a search stands: the best program, and what the stages have learned on the way to it. */
public final class SearchState {
  public final EditPolicy knowledge;
  final BatchPlanner odds;
  public final Warnings warnings;
  public final Requirements requirements;
  private final StoreExpectations expectations;

  /** For each op, by {@link Edit#target}: the last call in which the failure went with it. */
  final Map<String, Attempt> refutations;

  /** How candidates are judged. */
  public Query.Method method = Query.Method.JUDGE;

  /** Whether the opt tool has read the program. */
  public boolean hasTool;

  /** How many candidates have cost a call. */
  public int asked;

  private Item best;
  private Size size;
  private int generation;

  public SearchState(
      Item best,
      EditPolicy knowledge,
      Requirements requirements,
      StoreExpectations expectations,
      Warnings warnings) {
    this.best = best;
    this.knowledge = knowledge;
    this.requirements = requirements;
    this.expectations = expectations;
    this.warnings = warnings;
    size = new Size(best.program());
    odds = new BatchPlanner();
    refutations = new HashMap<>();
  }

  private SearchState(SearchState other) {
    knowledge = other.knowledge.copy();
    odds = other.odds.copy();
    warnings = new Warnings();
    requirements = other.requirements;
    expectations = other.expectations;
    refutations = new HashMap<>(other.refutations);
    method = other.method;
    hasTool = other.hasTool;
    asked = other.asked;
    best = other.best;
    size = other.size;
    generation = other.generation;
  }

  SearchState fork() {
    return new SearchState(this);
  }

  public Program best() {
    return best.program();
  }

  public Item bestItem() {
    return best;
  }

  /** Counts the gains that changed the program's structure. */
  int generation() {
    return generation;
  }

  /** Why a proposal is not worth a call, if it is not. */
  Optional<Answer> objection(Proposal proposal) {
    boolean probe = proposal.tag() == Tag.OBSERVE;
    if (!(probe || knowledge.allows(proposal.tag()))
        || !requirements.areMetBy(proposal.program(), best())) {
      return Optional.of(Answer.UNFIT);
    }
    // A stage that changes the command makes sure that it gets simpler.
    return probe
            || !proposal.command().isEmpty()
            || new Size(proposal.program()).isSimplerThan(size)
        ? Optional.empty()
        : Optional.of(Answer.NO_GAIN);
  }

  /** Adds what the oracle must be told. A probe claims as little as the oracle allows. */
  public Item prepare(Proposal proposal) {
    boolean relaxed = knowledge.allows(Tag.RELAX);
    Tag tag = proposal.tag() != Tag.OBSERVE ? proposal.tag() : relaxed ? Tag.RELAX : Tag.REPLACE;
    // Only a test of the output cares, and such a test takes no relax edits.
    boolean described =
        relaxed
            || tag == Tag.PRESERVE
            || StoreEffects.differOnlyAsExpected(best(), proposal.program());
    return Item.of(
        proposal,
        new Claim(
            best.claim().tag().weakest(tag),
            expectations.of(proposal.program()),
            described,
            proposal.command().isEmpty() ? best.claim().command() : proposal.command()),
        method);
  }

  /**
   * Forgets what was known of ops, since passes have rewritten the program that gave this outcome.
   */
  public void startAfresh(Outcome outcome) {
    knowledge.startAfresh(best());
    suspect(outcome, best());
  }

  /** Starts from the op that a diagnostic names, and those that the user wants kept. */
  void suspect(Outcome outcome, Program program) {
    DiagnosticLocator.opOf(outcome, program)
        .filter(op -> op.symbol().isEmpty() && !op.has(Trait.MODULE))
        .ifPresent(knowledge::markSuspect);
    best().ops().stream()
        .filter(requirements::isKept)
        .forEach(op -> knowledge.markNeeded(op.origin()));
  }

  /** Moves to a program that the oracle has accepted. */
  void moveTo(Item item) {
    Size next = new Size(item.program());
    if (next.isSmallerInStructure(size) || !item.claim().command().equals(best.claim().command())) {
      generation++;
      refutations.clear();
    }
    best = item;
    size = next;
  }
}
