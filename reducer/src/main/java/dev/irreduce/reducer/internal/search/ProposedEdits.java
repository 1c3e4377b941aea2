package dev.irreduce.reducer.internal.search;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.edit.Sweep;
import dev.irreduce.reducer.internal.judge.Proposal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the passes propose for the best program, and the candidates that come of it. */
final class ProposedEdits {
  private final SearchState position;
  private final Map<Pass, List<Edit>> proposed = new HashMap<>();
  private Program program;
  private @Nullable EditContext subject;

  ProposedEdits(SearchState position) {
    this.position = position;
    program = position.best();
  }

  ProposedEdits fork(SearchState other) {
    ProposedEdits fork = new ProposedEdits(other);
    fork.program = program;
    fork.proposed.putAll(proposed);
    return fork;
  }

  EditContext subject() {
    follow();
    if (subject == null) {
      subject = new EditContext(program, position.knowledge);
    }
    return subject;
  }

  /** The edits of a pass that the oracle can judge. */
  List<Edit> of(Pass pass) {
    follow();
    return proposed.computeIfAbsent(pass, this::propose);
  }

  /** Has the passes propose again, because something has been learned. */
  void refresh() {
    proposed.clear();
  }

  /** Applies edits together. With {@code sweep}, the code that they leave dead goes too. */
  Optional<Proposal> apply(String pass, List<Edit> batch, boolean sweep) {
    return position.warnings.guard(pass, () -> build(pass, batch, sweep), Optional.empty());
  }

  private void follow() {
    if (!program.equals(position.best())) {
      program = position.best();
      subject = null;
      proposed.clear();
    }
  }

  private List<Edit> propose(Pass pass) {
    return position.warnings.guard(
        pass.name(),
        () ->
            pass.propose(subject()).stream()
                .filter(edit -> position.knowledge.allows(edit.tag()))
                .toList(),
        List.of());
  }

  private Optional<Proposal> build(String pass, List<Edit> batch, boolean sweep) {
    EditPolicy knowledge = position.knowledge;
    return Rewriter.apply(program, batch.stream().flatMap(edit -> edit.changes().stream()).toList())
        .map(
            edited -> {
              Sweep.Result swept =
                  sweep
                      ? Sweep.all(program, edited, knowledge)
                      : new Sweep.Result(
                          Sweep.definitions(program, edited, knowledge), Tag.PRESERVE);
              return new Proposal(
                  swept.program(),
                  pass,
                  batch.stream().map(edit -> Source.decode(edit.hypothesis())).toList(),
                  batch.stream().map(Edit::tag).reduce(swept.tag(), Tag::weakest));
            });
  }
}
