package dev.irreduce.reducer.internal.stage;

import static java.util.stream.Collectors.toSet;

import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.judge.Answer;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Proposal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The last stage. It takes each op of the result away in turn, to show that the failure goes with
 * it. The search tried the same just before it tidied the names, so for all but a few ops the
 * report cites those calls instead.
 *
 * @param probes those still to be run
 */
public record Probing(List<Probe> probes) implements Stage {
  private static final String NAME = "probe";
  private static final int MOST_PROBES = 3;
  private static final double CHANCE = 0.02;

  /** The result without the op that {@code target} names. */
  private record Probe(String target, Proposal proposal) {}

  public static Stage of(List<Pass> passes) {
    return state -> new Probing(choose(passes, state)).next(state);
  }

  private static List<Probe> choose(List<Pass> passes, SearchState state) {
    ProposedEdits edits = new ProposedEdits(state);
    Map<String, Probe> chosen = new LinkedHashMap<>();
    for (Pass pass : passes) {
      for (Edit edit : edits.of(pass)) {
        Attempt earlier = state.refutations.get(edit.target());
        if (chosen.size() < MOST_PROBES
            && !chosen.containsKey(edit.target())
            && takesAnOpAway(edit)
            && earlier != null
            && earlier.pass().equals(pass.name())
            && earlier.outcome().verdict() == Verdict.DISAPPEARS) {
          edits
              .apply(NAME, List.of(edit), false)
              .map(made -> new Proposal(made.program(), NAME, made.edits(), Tag.OBSERVE))
              .ifPresent(probe -> chosen.put(edit.target(), new Probe(edit.target(), probe)));
        }
      }
    }
    return List.copyOf(chosen.values());
  }

  static boolean takesAnOpAway(Edit edit) {
    return edit.changes().stream()
        .anyMatch(
            change ->
                change instanceof Change.EraseOp erase
                    && erase.op().symbol().isEmpty()
                    && Edit.nameOf(erase.op()).equals(edit.target()));
  }

  /** Of two calls about one op, the earlier if it ran clean, or else the later. */
  static Attempt clearer(Attempt earlier, Attempt later) {
    return earlier.outcome().verdict() == Verdict.DISAPPEARS ? earlier : later;
  }

  @Override
  public Optional<Move> next(SearchState state) {
    return probes.stream()
        .findFirst()
        .map(probe -> new Move(probe.proposal(), CHANCE, this::after));
  }

  private Stage after(Answer answer, SearchState state) {
    Attempt attempt = answer.attempt();
    if (attempt != null) {
      state.refutations.put(probes.get(0).target(), attempt);
      Program variant = probes.get(0).proposal().program();
      long distance = distance(state.program(), variant);
      if (answer.is(Verdict.DISAPPEARS)
          && state.passing.stream()
              .allMatch(old -> distance < distance(state.program(), old.program()))) {
        state.passing = Optional.of(new Explanation.Passing(variant, attempt));
      }
    }
    return new Probing(probes.subList(1, probes.size()));
  }

  /** Orders variants by how many ops they have lost, and then by how many lines differ. */
  private static long distance(Program result, Program variant) {
    Set<String> ours = result.source().raw().lines().collect(toSet());
    Set<String> theirs = variant.source().raw().lines().collect(toSet());
    long lost = Math.max(1, result.ops().size() - variant.ops().size());
    long shared = ours.stream().filter(theirs::contains).count();
    return (lost << Integer.SIZE) + ours.size() + theirs.size() - 2 * shared;
  }
}
