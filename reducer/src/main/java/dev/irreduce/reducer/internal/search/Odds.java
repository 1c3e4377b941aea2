package dev.irreduce.reducer.internal.search;

import java.util.ArrayList;
import java.util.Comparator;
import dev.irreduce.reducer.internal.pass.Edit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import dev.irreduce.reducer.internal.pass.Pass;
import java.util.Set;
import static java.util.Objects.requireNonNull;
/**
 * What the search believes about each edit, and from that, which edits to test together.
 *
 * <p>This is ddmin with the chunk size taken from probabilities: a batch grows while the expected
 * number of edits gained grows, and a failed batch makes each of its edits more suspect, which
 * roughly halves the next one. There are no "keep only this chunk" queries.
 */
final class Odds {
  /** Among many edits only a few can matter, so above this number each one's risk is scaled down. */
  private static final double MANY = 24;
  private static final double NEARLY_CERTAIN = 0.95;

  private final Map<Key, Double> risks = new HashMap<>();
  private final Map<Key, Integer> failedIn = new HashMap<>();

  private record Key(String pass, String target, String variant) {
    Key(Pass pass, Edit edit) { this(pass.name(), edit.target(), edit.variant()); }
  }

  /** The generation of the program in which this edit last failed alone, or -1. */
  int failedIn(Pass pass, Edit edit) { return failedIn.getOrDefault(new Key(pass, edit), -1); }

  void failedAlone(Pass pass, Edit edit, int generation) { failedIn.put(new Key(pass, edit), generation); }

  /** The edits to try next among those that have never failed alone. */
  List<Edit> nextBatch(Pass pass, List<Edit> edits) {
    List<Edit> open = edits.stream().filter(edit -> failedIn(pass, edit) < 0).toList();
    double scale = Math.min(1, MANY / Math.max(1, open.size()));
    Map<Edit, Double> risk = new IdentityHashMap<>();
    open.forEach(edit -> risk.put(edit, risks.getOrDefault(new Key(pass, edit), edit.risk() * scale)));
    List<Edit> batch = new ArrayList<>();
    Set<String> targets = new HashSet<>();
    double chance = 1;
    for (Edit edit : open.stream().sorted(Comparator.comparingDouble(each -> requireNonNull(risk.get(each)))).toList()) {
      double own = requireNonNull(risk.get(edit));
      if (!batch.isEmpty() && (batch.size() + 1) * (1 - own) <= batch.size()) {
        break;
      }
      if (targets.add(edit.target())) {
        batch.add(edit);
        chance *= 1 - own;
      }
    }
    double failing = 1 - chance;
    posteriors = batch.stream().map(edit -> Math.min(NEARLY_CERTAIN, requireNonNull(risk.get(edit)) / failing)).toList();
    return batch;
  }

  private List<Double> posteriors = List.of();

  /** Notes that the batch last handed out has failed. */
  void failedTogether(Pass pass, List<Edit> batch) {
    for (int i = 0; i < batch.size(); i++) {
      risks.put(new Key(pass, batch.get(i)), posteriors.get(i));
    }
  }
}
