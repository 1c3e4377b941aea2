package dev.irreduce.reducer.internal.search;

import static java.util.stream.Collectors.toSet;

import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Proposal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Takes each op of the result away in turn, to show that the failure goes with it. The search has
 * just tried the same before names were tidied, so beyond a few ops its calls are cited instead.
 */
final class Probing implements Stage {
  static final String NAME = "probe";

  private static final int MOST_PROBES = 8;
  private static final double CHANCE = 0.02;

  private final SearchState position;
  private final List<Probe> probes;
  private int index;
  private Optional<Explanation.Passing> passing = Optional.empty();

  private record Probe(String target, Proposal proposal) {}

  Probing(SearchState position, List<Pass> passes) {
    this.position = position;
    ProposedEdits edits = new ProposedEdits(position);
    Map<String, Probe> chosen = new LinkedHashMap<>();
    for (Pass pass : passes) {
      for (Edit edit : edits.of(pass)) {
        Attempt earlier = position.refutations.get(edit.target());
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
    probes = List.copyOf(chosen.values());
  }

  private Probing(SearchState position, Probing other) {
    this.position = position;
    probes = other.probes;
    index = other.index;
  }

  static boolean takesAnOpAway(Edit edit) {
    return edit.changes().stream()
        .anyMatch(
            change ->
                change instanceof Change.EraseOp erase
                    && erase.op().symbol().isEmpty()
                    && Edit.nameOf(erase.op()).equals(edit.target()));
  }

  /** Of two calls about one op, the first that ran clean, or else the later. */
  static Attempt clearer(Attempt earlier, Attempt later) {
    return earlier.outcome().verdict() == Verdict.DISAPPEARS ? earlier : later;
  }

  @Override
  public Optional<Move> next() {
    return index == probes.size()
        ? Optional.empty()
        : Optional.of(new Move(probes.get(index).proposal(), CHANCE));
  }

  @Override
  public void hear(Answer answer) {
    Probe probe = probes.get(index++);
    Attempt attempt = answer.attempt();
    if (attempt == null) {
      return;
    }
    position.refutations.put(probe.target(), attempt);
    Program program = probe.proposal().program();
    if (attempt.outcome().verdict() == Verdict.DISAPPEARS
        && passing.filter(old -> distance(old.program()) <= distance(program)).isEmpty()) {
      passing = Optional.of(new Explanation.Passing(program, attempt));
    }
  }

  /** How many ops a variant has lost, and then how many lines only one of the two has. */
  private long distance(Program variant) {
    Set<String> ours = position.best().source().raw().lines().collect(toSet());
    Set<String> theirs = variant.source().raw().lines().collect(toSet());
    long lost = Math.max(1, position.best().ops().size() - variant.ops().size());
    return (lost << Integer.SIZE)
        + ours.size()
        + theirs.size()
        - 2 * ours.stream().filter(theirs::contains).count();
  }

  @Override
  public Stage fork(SearchState other) {
    return new Probing(other, this);
  }

  Explanation explanation() {
    return new Explanation(
        position.best().ops().stream()
            .map(
                op ->
                    new Explanation.Witness(
                        op, Optional.ofNullable(position.refutations.get(Edit.nameOf(op)))))
            .toList(),
        passing);
  }
}
