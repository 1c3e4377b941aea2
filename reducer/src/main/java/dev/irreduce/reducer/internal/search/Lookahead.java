package dev.irreduce.reducer.internal.search;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.reducer.internal.judge.Answer;
import dev.irreduce.reducer.internal.judge.CacheKey;
import dev.irreduce.reducer.internal.judge.Calls;
import dev.irreduce.reducer.internal.judge.Candidate;
import dev.irreduce.reducer.internal.judge.Judge;
import dev.irreduce.reducer.internal.judge.Workers;
import dev.irreduce.reducer.internal.stage.SearchState;
import dev.irreduce.reducer.internal.stage.Stage;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps idle jobs busy with the calls that the search will most likely want next.
 *
 * <p>While the search waits for an answer, this copies its state twice, tells one copy yes and the
 * other no, and sees what each would ask. That goes on down a tree, the likeliest branch first. The
 * answers only go into the journal's cache. The search never takes over a copy's state, so its
 * course is the same with any number of jobs.
 */
final class Lookahead {
  private static final double UNLIKELY = 0.01;
  private static final int NODES_PER_JOB = 6;

  /** Roughly how many bytes of memory a parsed program takes for each byte of its text. */
  private static final long MEMORY_PER_BYTE = 40;

  private final Judge judge;
  private final Calls calls;
  private final Workers workers;
  private final int jobs;

  /** The candidate that the search is waiting for. */
  private @Nullable Node root;

  /** A candidate in the tree, with the candidates that would follow its two answers. */
  private final class Node {
    final Candidate candidate;
    final Map<Boolean, Node> children = new HashMap<>();
    SearchState state;

    /** The move that proposed it; null for the confirmation, with which the search ends. */
    Stage.@Nullable Move move;

    @Nullable Node parent;

    Node(Candidate candidate, SearchState state, Stage.@Nullable Move move, @Nullable Node parent) {
      this.candidate = candidate;
      this.state = state;
      this.move = move;
      this.parent = parent;
    }

    /** How often the branch that leads here has asked about the same text. */
    int askedAbove() {
      int count = 0;
      for (Node above = parent; above != null; above = above.parent) {
        count += above.candidate.identity().equals(candidate.identity()) ? 1 : 0;
      }
      return count;
    }

    /** The calls that decide it: more than one if the failure is flaky. */
    List<CacheKey> keys() {
      if (move == null && state.best().isConfirming()) {
        return List.of();
      }
      int first = calls.history(candidate).size() + askedAbove();
      return IntStream.range(first, Math.max(first + 1, candidate.isProbe() ? 0 : judge.tries()))
          .mapToObj(candidate.key()::forAttempt)
          .toList();
    }

    double chanceOfYes() {
      if (move == null || candidate.isProbe()) {
        return 0;
      }
      List<Outcome> known = keys().stream().map(calls::foreseen).filter(Objects::nonNull).toList();
      return known.stream().anyMatch(Outcome::holds)
          ? 1
          : known.size() == keys().size() ? 0 : move.chance();
    }
  }

  /** One answer to a node, and the chance that the search gets there. */
  private record Branch(Node node, boolean yes, double chance) {}

  Lookahead(Judge judge, Calls calls, Workers workers, int jobs) {
    this.judge = judge;
    this.calls = calls;
    this.workers = workers;
    this.jobs = jobs;
  }

  /** The search is about to ask about a candidate. The tree is kept if it foresaw that. */
  void asking(SearchState state, Stage.Move move, Candidate candidate) {
    if (jobs == 1 || !judge.needsACall(candidate)) {
      return;
    }
    if (root == null || !root.candidate.key().equals(candidate.key())) {
      root = new Node(candidate, state, move, null);
    }
    root.state = state;
    root.move = move;
  }

  /** The search has its answer, so only that half of the tree is left. */
  void heard(Answer answer) {
    if (root != null && answer.tookACall()) {
      root = root.children.get(answer.accepted());
    }
    if (root != null) {
      root.parent = null;
    }
  }

  void forget() {
    root = null;
  }

  /** Cancels the calls that are no longer needed and starts others, until the awaited one ends. */
  void fillIdleJobs(CacheKey awaited) {
    Node top = root;
    if (top == null) {
      workers.cancelUnless(awaited::equals);
      return;
    }
    Set<CacheKey> needed = new HashSet<>(Set.of(awaited));
    int nodes = prune(top, needed);
    workers.cancelUnless(needed::contains);
    long bytesPerNode = MEMORY_PER_BYTE * (top.candidate.program().source().raw().length() + 1);
    long most =
        Math.min((long) NODES_PER_JOB * jobs, Runtime.getRuntime().maxMemory() / bytesPerNode - 2);
    PriorityQueue<Branch> open =
        new PriorityQueue<>(Comparator.comparingDouble(Branch::chance).reversed());
    visit(top, 1, open);
    while (!open.isEmpty() && !workers.isFull() && !workers.hasAnswer(awaited)) {
      Branch branch = open.remove();
      Node child = branch.node().children.get(branch.yes());
      if (child == null && nodes++ < most) {
        child = follow(branch.node(), branch.yes());
        branch.node().children.put(branch.yes(), child);
      }
      if (child != null) {
        visit(child, branch.chance(), open);
      }
    }
  }

  /** Drops the branches that answers have ruled out. Returns how many nodes are left. */
  private int prune(Node node, Set<CacheKey> needed) {
    double yes = node.chanceOfYes();
    node.children.keySet().removeIf(answer -> yes == (answer ? 0 : 1));
    needed.addAll(node.keys());
    return 1 + node.children.values().stream().mapToInt(child -> prune(child, needed)).sum();
  }

  private void visit(Node node, double chance, PriorityQueue<Branch> open) {
    double yes = node.chanceOfYes();
    if (yes < 1) {
      node.keys().forEach(key -> calls.runAhead(key, node.candidate));
    }
    Stream.of(new Branch(node, true, chance * yes), new Branch(node, false, chance * (1 - yes)))
        .filter(branch -> node.move != null && branch.chance() > UNLIKELY)
        .forEach(open::add);
  }

  /** The next candidate that would need a call after this answer. */
  private Node follow(Node node, boolean yes) {
    SearchState state = new SearchState(node.state);
    Answer answer = assumed(node, yes, true);
    state.hear(node.candidate, answer);
    Stage.Move move =
        requireNonNull(node.move).then().apply(answer, state).next(state).orElse(null);
    while (move != null) {
      answer = state.refusal(move.proposal()).orElse(null);
      if (answer == null) {
        Node next =
            new Node(state.candidateFor(requireNonNull(move.proposal())), state, move, node);
        if (next.candidate.isProbe()
            || (next.askedAbove() == 0 && judge.needsACall(next.candidate))) {
          return next;
        }
        answer = assumed(next, false, false);
      }
      move = move.then().apply(answer, state).next(state).orElse(null);
    }
    return new Node(
        state.best().asProbe("", "").askedBy(CacheKey.Method.CONFIRM), state, null, node);
  }

  private Answer assumed(Node node, boolean yes, boolean tookACall) {
    Outcome outcome = Outcome.of(yes ? Verdict.SURVIVES : Verdict.DISAPPEARS, "");
    return new Answer(
        yes ? Answer.Ruling.ACCEPTED : Answer.Ruling.REJECTED,
        calls.describe(node.candidate, outcome, yes),
        tookACall);
  }
}
