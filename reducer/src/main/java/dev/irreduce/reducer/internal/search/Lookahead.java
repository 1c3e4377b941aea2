package dev.irreduce.reducer.internal.search;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.reducer.internal.judge.Calls;
import dev.irreduce.reducer.internal.judge.Item;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.judge.Query;
import dev.irreduce.reducer.internal.judge.Reliability;
import dev.irreduce.reducer.internal.judge.Workers;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps idle jobs busy with the calls that the search will most likely want next.
 *
 * <p>It forks the search, tells one fork yes and another no, and sees what each asks; and so on
 * down a tree, the likeliest branch first. Answers only go into the journal's cache. The search
 * itself never takes over a fork's state, so its course is the same with any number of jobs.
 */
final class Lookahead {
  private static final double UNLIKELY = 0.01;
  private static final int NODES_PER_JOB = 6;

  /** Roughly what a parsed program takes for each byte of its text. */
  private static final long MEMORY_PER_BYTE = 40;

  private final Calls calls;
  private final Workers workers;
  private final Reliability reliability;
  private final int jobs;

  /** The call that the search is waiting for. */
  private @Nullable Node root;

  /** A call, and the forks that have heard its two answers. */
  private final class Node {
    final Item item;
    final double chance;

    /** Stopped at this call; null if the search ends with it. */
    @Nullable Plan plan;

    @Nullable Node parent;
    final Map<Boolean, Node> children = new HashMap<>();

    Node(Item item, double chance, @Nullable Plan plan, @Nullable Node parent) {
      this.item = item;
      this.chance = chance;
      this.plan = plan;
      this.parent = parent;
    }

    /** How often the branch that leads here has asked about a text, this call aside. */
    int askedAbove(Item other) {
      int count = 0;
      for (Node above = parent; above != null; above = above.parent) {
        count += above.item.subject().equals(other.subject()) ? 1 : 0;
      }
      return count;
    }

    /** The calls that decide it: more than one if the failure is flaky. */
    List<Query> queries() {
      int first = calls.history(item).size() + (equals(root) ? 0 : askedAbove(item));
      return IntStream.range(first, Math.max(first + 1, item.isProbe() ? 0 : reliability.tries()))
          .mapToObj(item::query)
          .toList();
    }

    double chanceOfYes() {
      List<Outcome> known =
          queries().stream().map(calls::foreseen).filter(Objects::nonNull).toList();
      if (item.isProbe()) {
        return 0;
      }
      return known.stream().anyMatch(Outcome::holds)
          ? 1
          : known.size() == queries().size() ? 0 : chance;
    }
  }

  /** A branch that is yet to be looked at. */
  private record Branch(Node node, boolean yes, double chance) {}

  Lookahead(Calls calls, Workers workers, Reliability reliability, int jobs) {
    this.calls = calls;
    this.workers = workers;
    this.reliability = reliability;
    this.jobs = jobs;
  }

  /** The search, which stands at this plan, is about to ask about an item. */
  void asking(Plan plan, Item item, double chance) {
    if (jobs == 1) {
      return;
    }
    if (root == null || !root.item.query(0).equals(item.query(0))) {
      root = new Node(item, chance, plan, null);
    }
    root.plan = plan;
  }

  /** The search has its answer. */
  void heard(boolean yes) {
    root = root == null ? null : root.children.get(yes);
    if (root != null) {
      root.parent = null;
    }
  }

  void forget() {
    root = null;
  }

  /** Cancels the calls that are no longer needed and starts others, until the awaited one ends. */
  void fill(Query awaited) {
    Node top = root;
    if (top == null) {
      workers.cancelUnless(awaited::equals);
      return;
    }
    Set<Query> needed = new HashSet<>(Set.of(awaited));
    int nodes = prune(top, needed);
    workers.cancelUnless(needed::contains);
    long most =
        Math.min(
            (long) NODES_PER_JOB * jobs,
            Runtime.getRuntime().maxMemory()
                    / (MEMORY_PER_BYTE * (top.item.program().source().raw().length() + 1))
                - 2);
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
  private int prune(Node node, Set<Query> needed) {
    double yes = node.chanceOfYes();
    node.children.keySet().removeIf(answer -> yes == (answer ? 0 : 1));
    needed.addAll(node.queries());
    return 1 + node.children.values().stream().mapToInt(child -> prune(child, needed)).sum();
  }

  private void visit(Node node, double chance, PriorityQueue<Branch> open) {
    double yes = node.chanceOfYes();
    if (yes < 1) {
      node.queries().forEach(query -> calls.runAhead(query, node.item));
    }
    Stream.of(new Branch(node, true, chance * yes), new Branch(node, false, chance * (1 - yes)))
        .filter(branch -> node.plan != null && branch.chance() > UNLIKELY)
        .forEach(open::add);
  }

  /** The call that the search would make after this answer. */
  private Node follow(Node node, boolean yes) {
    SearchState position = requireNonNull(node.plan).position.fork();
    Plan plan = requireNonNull(node.plan).fork(position);
    position.asked++;
    if (yes) {
      position.moveTo(node.item);
    }
    plan.hear(assumed(node, yes, true));
    for (Optional<Stage.Move> move = plan.next(); move.isPresent(); move = plan.next()) {
      Proposal proposal = move.orElseThrow().proposal();
      Optional<Answer> objection = position.objection(proposal);
      if (objection.isPresent()) {
        plan.hear(objection.orElseThrow());
        continue;
      }
      Node next = new Node(position.prepare(proposal), move.orElseThrow().chance(), plan, node);
      if (next.item.isProbe()
          || (next.askedAbove(next.item) == 0
              && calls.history(next.item).size() < reliability.tries())) {
        return next;
      }
      plan.hear(assumed(next, false, false));
    }
    return new Node(position.bestItem().as("", "", Query.Method.CONFIRM), 0, null, node);
  }

  private Answer assumed(Node node, boolean yes, boolean cost) {
    Outcome outcome = Outcome.of(yes ? Verdict.SURVIVES : Verdict.DISAPPEARS, "");
    return new Answer(
        yes ? Answer.Ruling.ACCEPTED : Answer.Ruling.REJECTED,
        calls.describe(node.item, outcome, yes),
        cost);
  }
}
