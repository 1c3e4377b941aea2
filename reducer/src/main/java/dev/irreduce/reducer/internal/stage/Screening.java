package dev.irreduce.reducer.internal.stage;

import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.Pass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The stage that asks a verifier, in one call, which parts of unknown ops are not optional. Each
 * question is the program after one edit. The edits that it rejects are never put to the oracle.
 *
 * @param passes those whose edits are valid or not because of the op that they change
 * @param verifier gives the positions of the texts that are valid
 */
public record Screening(List<Pass> passes, Function<List<String>, List<Integer>> verifier)
    implements Stage {
  /** For fewer questions than this, the call would hardly save one of the oracle. */
  private static final int FEWEST = 4;

  private static final int MOST_BYTES = 1 << 20;
  private static final int MOST_OPS = 200;

  @Override
  public Optional<Move> next(SearchState state) {
    Program program = state.program();
    if (!state.toolReadsProgram()
        || program.chunks().size() != 1
        || program.ops().size() > MOST_OPS
        || program.ops().stream().allMatch(op -> op.facts().isKnown())) {
      return Optional.empty();
    }
    List<String> kinds = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    ProposedEdits edits = new ProposedEdits(state);
    int most = MOST_BYTES / program.source().raw().length();
    for (Pass pass : passes) {
      for (Edit edit : edits.of(pass).stream().limit(most - texts.size()).toList()) {
        edits
            .apply(pass.name(), List.of(edit), false)
            .ifPresent(
                proposal -> {
                  kinds.add(Mistakes.kindOf(pass, edit));
                  texts.add(proposal.program().source().raw());
                });
      }
    }
    if (texts.size() >= FEWEST) {
      learn(kinds, texts, state);
    }
    return Optional.empty();
  }

  /** The program itself is the last question, so that a verifier that crashed is not believed. */
  private void learn(List<String> kinds, List<String> texts, SearchState state) {
    texts.add(state.program().source().raw());
    List<Integer> valid = verifier.apply(texts);
    if (valid.contains(kinds.size())) {
      Map<String, Boolean> everValid = new HashMap<>();
      for (int i = 0; i < kinds.size(); i++) {
        everValid.merge(kinds.get(i), valid.contains(i), Boolean::logicalOr);
      }
      everValid.values().removeIf(Boolean::booleanValue);
      state.mistakes.ruleOut(everValid.keySet());
    }
  }
}
