package dev.irreduce.reducer.internal.explain;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.explain.Variation.Topic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The variants that are still to be run, and which of them to run next. */
final class Agenda {
  /** Each takes a parse and a few milliseconds of the opt tool, so no more are made at once. */
  private static final int MOST_MADE = 400;

  /** A topic whose variants have all had the same verdict gets its turns this much more slowly. */
  private static final double DULL = 1.5;

  /** A variation with its text. */
  record Draft(Variation variation, Program program) {}

  private final List<Draft> open = new ArrayList<>();

  /** Of the result and of the drafts that have been taken. */
  private final Set<String> texts = new HashSet<>();

  private final Map<Topic, Integer> turns = new HashMap<>();
  private final Map<Topic, Set<Verdict>> verdicts = new HashMap<>();

  Agenda(Program result) {
    texts.add(result.source().raw());
  }

  /** Makes the texts of the variations that are due first, leaving out those taken before. */
  List<Draft> make(List<Variation> variations) {
    Map<Topic, Integer> places = new HashMap<>();
    IdentityHashMap<Variation, Double> due = new IdentityHashMap<>();
    for (Variation each : variations) {
      int place = places.merge(each.topic(), 1, Integer::sum) - 1;
      due.put(each, each.topic().delay() + each.topic().pace() * place);
    }
    return variations.stream()
        .sorted(Comparator.comparing(due::get))
        .flatMap(each -> each.program().get().map(program -> new Draft(each, program)).stream())
        .filter(draft -> draft.program.faults().isEmpty() && isNew(draft))
        .limit(MOST_MADE)
        .toList();
  }

  private boolean isNew(Draft draft) {
    return !texts.contains(draft.program.source().raw());
  }

  void add(List<Draft> drafts) {
    open.addAll(drafts);
  }

  /** Takes the drafts that are due first, with no two for one question. */
  List<Draft> take(int most) {
    List<Draft> batch = new ArrayList<>();
    while (batch.size() < most) {
      Optional<Draft> next =
          open.stream()
              .filter(draft -> batch.stream().noneMatch(other -> askTheSame(draft, other)))
              .min(Comparator.comparingDouble(draft -> dueAt(draft.variation.topic())));
      if (next.isEmpty()) {
        break;
      }
      batch.add(next.orElseThrow());
      texts.add(next.orElseThrow().program.source().raw());
      open.removeIf(draft -> !isNew(draft));
      turns.merge(next.orElseThrow().variation.topic(), 1, Integer::sum);
    }
    return batch;
  }

  private double dueAt(Topic topic) {
    double pace = topic.pace() * (verdicts.getOrDefault(topic, Set.of()).size() > 1 ? 1 : DULL);
    return topic.delay() + pace * turns.getOrDefault(topic, 0);
  }

  private static boolean askTheSame(Draft one, Draft other) {
    return keyOf(one).equals(keyOf(other));
  }

  private static String keyOf(Draft draft) {
    return draft.variation.topic().subject() + ": " + draft.variation.question();
  }

  void hear(Draft draft, Verdict verdict) {
    if (verdict == Verdict.INVALID) {
      // The topic's next variant is likely to be invalid too, so it waits a turn longer.
      turns.merge(draft.variation.topic(), 1, Integer::sum);
      return;
    }
    open.removeIf(other -> askTheSame(draft, other));
    verdicts.computeIfAbsent(draft.variation.topic(), key -> new HashSet<>()).add(verdict);
  }

  /** How many questions are left. */
  int size() {
    return (int) open.stream().map(Agenda::keyOf).distinct().count();
  }
}
