package dev.irreduce.reducer.internal.stage;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.edit.Sweep;
import dev.irreduce.reducer.internal.judge.Proposal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The edits that passes propose for the best program. Each pass is asked once, when it is needed.
 */
final class ProposedEdits {
  private final SearchState state;
  private final Map<Pass, List<Edit>> proposed = new HashMap<>();
  private @Nullable EditContext context;

  ProposedEdits(SearchState state) {
    this.state = state;
  }

  ProposedEdits copyFor(SearchState other) {
    ProposedEdits copy = new ProposedEdits(other);
    copy.proposed.putAll(proposed);
    return copy;
  }

  EditContext context() {
    if (context == null) {
      context = new EditContext(state.program(), state.policy());
    }
    return context;
  }

  /** The edits of a pass that the oracle can judge, and that repeat no mistake. */
  List<Edit> of(Pass pass) {
    int ops = state.program().ops().size();
    return proposed.computeIfAbsent(pass, this::propose).stream()
        .filter(edit -> !state.mistakes.forbid(pass, edit, ops))
        .toList();
  }

  /** Has the passes propose again, because something has been learnt. */
  void refresh() {
    proposed.clear();
  }

  /** Applies edits together. With {@code sweep}, the code that they leave dead goes too. */
  Optional<Proposal> apply(String pass, List<Edit> batch, boolean sweep) {
    return state.warnings().guard(pass, () -> build(pass, batch, sweep));
  }

  private List<Edit> propose(Pass pass) {
    Supplier<Stream<Edit>> edits = () -> pass.propose(context()).stream();
    return state
        .warnings()
        .guard(
            pass.name(),
            () ->
                Optional.of(edits.get().filter(edit -> state.policy().allows(edit.tag())).toList()))
        .orElse(List.of());
  }

  private Optional<Proposal> build(String pass, List<Edit> batch, boolean sweep) {
    Program program = state.program();
    return Rewriter.apply(program, batch.stream().flatMap(edit -> edit.changes().stream()).toList())
        .map(
            edited ->
                sweep
                    ? Sweep.all(program, edited, state.policy())
                    : new Sweep.Result(
                        Sweep.definitions(program, edited, state.policy()), Tag.PRESERVE))
        .map(
            swept ->
                new Proposal(
                    swept.program(),
                    pass,
                    batch.stream().map(edit -> Source.decode(edit.hypothesis())).toList(),
                    batch.stream().map(Edit::tag).reduce(swept.tag(), Tag::weakest)));
  }
}
