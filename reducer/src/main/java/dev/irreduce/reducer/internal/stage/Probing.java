package dev.irreduce.reducer.internal.stage;

import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.judge.Answer;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Proposal;
import java.util.List;
import java.util.Optional;

/**
 * The last stage. It takes one op of the result away, to have a variant that does not fail beside
 * the result. That also shows that the test can still pass. The search tried to take each op away
 * just before it tidied the names, so for the other ops the report cites those calls.
 */
public record Probing(List<Pass> passes) implements Stage {
  private static final String NAME = "probe";
  private static final double CHANCE = 0.02;

  @Override
  public Optional<Move> next(SearchState state) {
    ProposedEdits edits = new ProposedEdits(state);
    for (Pass pass : passes) {
      for (Edit edit : edits.of(pass)) {
        Attempt earlier = state.refutations.get(edit.target());
        Proposal made =
            edit.erased().isPresent()
                    && earlier != null
                    && earlier.pass().equals(pass.name())
                    && earlier.outcome().verdict() == Verdict.DISAPPEARS
                ? edits.apply(NAME, List.of(edit), false).orElse(null)
                : null;
        if (made != null) {
          Proposal probe = new Proposal(made.program(), NAME, made.edits(), Tag.OBSERVE);
          return Optional.of(
              new Move(probe, CHANCE, (answer, now) -> after(edit, probe, answer, now)));
        }
      }
    }
    return Optional.empty();
  }

  private static Stage after(Edit edit, Proposal probe, Answer answer, SearchState state) {
    Attempt attempt = answer.attempt();
    if (attempt != null) {
      state.refutations.put(edit.target(), attempt);
      if (answer.is(Verdict.DISAPPEARS)) {
        state.passing = Optional.of(new Explanation.Passing(probe.program(), attempt));
      }
    }
    return DONE;
  }

  /** Of two calls about one op, the earlier if it ran clean, or else the later. */
  static Attempt clearer(Attempt earlier, Attempt later) {
    return earlier.outcome().verdict() == Verdict.DISAPPEARS ? earlier : later;
  }
}
