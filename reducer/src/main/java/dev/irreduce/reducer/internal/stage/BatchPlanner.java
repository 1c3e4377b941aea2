package dev.irreduce.reducer.internal.stage;

import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.Pass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * What the search believes about each edit, and from that, which edits to test together.
 *
 * <p>This is ddmin with the chunk size taken from probabilities. A batch grows while its chance
 * stays near a half, so that its answer tells the most. A failed batch makes each of its edits more
 * suspect. There are no "keep only this chunk" queries.
 */
final class BatchPlanner {
  /**
   * Among many edits only a few can matter, so above this number each one's risk is scaled down.
   */
  private static final double MANY = 16;

  /** What a success does to the risk of the same pass's untried edits. */
  private static final double ENCOURAGEMENT = 0.35;

  private static final double LEAST_CHANCE = 0.4;

  private static final double NEARLY_CERTAIN = 0.95;

  private final Map<Key, Double> risks = new HashMap<>();
  private final Map<Key, Failed> failedIn = new HashMap<>();
  private final Map<Pass, Double> confidence = new HashMap<>();

  /** How many edits of each pass have failed in a row. */
  private final ObjectIntHashMap<Pass> streaks = new ObjectIntHashMap<>();

  /** The most edits in a pass's next batch. A failed batch halves it, and a success doubles it. */
  private final Map<Pass, Integer> limits = new HashMap<>();

  private record Key(String pass, String target, String variant) {
    Key(Pass pass, Edit edit) {
      this(pass.name(), edit.target(), edit.variant());
    }
  }

  /** An edit with the present chance that it fails. */
  record Bet(Edit edit, double risk) {}

  /** The generation and size of a program in which an edit failed. */
  record Failed(int generation, int ops) {}

  BatchPlanner copy() {
    BatchPlanner copy = new BatchPlanner();
    copy.risks.putAll(risks);
    copy.failedIn.putAll(failedIn);
    copy.confidence.putAll(confidence);
    copy.limits.putAll(limits);
    copy.streaks.putAll(streaks);
    return copy;
  }

  /** The chance that all of a batch works. */
  static double chance(List<Bet> batch) {
    return batch.stream().mapToDouble(bet -> 1 - bet.risk()).reduce(1, (a, b) -> a * b);
  }

  int streak(Pass pass) {
    return streaks.get(pass);
  }

  /** The program in which this edit last failed alone, if it has. */
  Optional<Failed> failedIn(Pass pass, Edit edit) {
    return Optional.ofNullable(failedIn.get(new Key(pass, edit)));
  }

  /** The edits to try next among those that have never failed alone. */
  List<Bet> nextBatch(Pass pass, List<Edit> edits) {
    // A target's next alternative waits until the likelier one has failed alone.
    Set<String> targets = new HashSet<>();
    List<Edit> open =
        edits.stream()
            .filter(edit -> failedIn(pass, edit).isEmpty())
            .sorted(Comparator.comparingDouble(Edit::risk))
            .filter(edit -> targets.add(edit.target()))
            .toList();
    double crowd = Math.min(1, MANY / Math.max(1, open.size()));
    double scale = crowd * confidence.getOrDefault(pass, 1.0);
    List<Bet> bets =
        open.stream()
            .map(
                edit ->
                    new Bet(
                        edit,
                        risks.getOrDefault(
                            new Key(pass, edit),
                            edit.risk() * (edit.isDoubtful() ? Math.sqrt(crowd) : scale))))
            .sorted(Comparator.comparingDouble(Bet::risk))
            .toList();
    List<Bet> batch = new ArrayList<>();
    double chance = 1;
    int limit = limits.getOrDefault(pass, Integer.MAX_VALUE);
    for (Bet bet : bets) {
      if (batch.size() >= limit || (!batch.isEmpty() && chance * (1 - bet.risk()) < LEAST_CHANCE)) {
        break;
      }
      chance *= 1 - bet.risk();
      batch.add(bet);
    }
    return batch;
  }

  void succeeded(Pass pass) {
    streaks.put(pass, 0);
    limits.computeIfPresent(pass, (same, limit) -> (int) Math.min(2L * limit, Integer.MAX_VALUE));
    confidence.put(pass, Math.max(1e-6, confidence.getOrDefault(pass, 1.0) * ENCOURAGEMENT));
  }

  void failedAlone(Pass pass, Edit edit, Failed where, boolean tookACall) {
    streaks.addToValue(pass, tookACall ? 1 : 0);
    confidence.remove(pass);
    failedIn.put(new Key(pass, edit), where);
  }

  void failedTogether(Pass pass, List<Bet> batch) {
    confidence.remove(pass);
    limits.put(pass, (batch.size() + 1) / 2);
    double failing = 1 - chance(batch);
    batch.forEach(
        bet ->
            risks.put(new Key(pass, bet.edit()), Math.min(NEARLY_CERTAIN, bet.risk() / failing)));
  }
}
