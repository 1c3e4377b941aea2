package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Op;
import dev.irreduce.parser.Value;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.view.ChangeView;
import dev.irreduce.parser.internal.view.Views;
import dev.irreduce.reducer.PassContext;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A kind of edit that a user of the library wrote against the public API. */
public final class ForeignPass extends NamedPass {
  private final dev.irreduce.reducer.Pass pass;

  private record ContextView(EditContext context) implements PassContext {
    @Override
    public Facts facts() {
      return context.program().facts();
    }

    @Override
    public Optional<StandIn> standIn(Value value) {
      return Optional.ofNullable(context.standIns().best(Views.model(value, context.program())))
          .map(found -> new StandIn(ChangeView.of(found.change(), value), found.tag()));
    }

    @Override
    public Tag tagOfErasing(Op op) {
      return context.tagger().erasing(Views.model(op, context.program()));
    }

    @Override
    public Tag tagOfChanging(Value value) {
      return context.tagger().changing(Views.model(value, context.program()));
    }

    @Override
    public boolean isVisible(Value value, Op op) {
      Program program = context.program();
      return context.scopes().isVisible(Views.model(value, program), Views.model(op, program));
    }

    @Override
    public boolean isNeeded(Op op) {
      return context.holdsNeeded(Views.model(op, context.program()));
    }
  }

  public ForeignPass(dev.irreduce.reducer.Pass pass) {
    super(pass.name(), pass.description());
    this.pass = pass;
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Program program = context.program();
    Map<String, Integer> seen = new HashMap<>();
    for (dev.irreduce.reducer.Edit given :
        pass.propose(Views.of(program), new ContextView(context))) {
      List<ChangeView> changes = given.changes().stream().map(ChangeView::of).toList();
      String hypothesis = Source.encode(given.hypothesis());
      String target = program.opAt(changes.get(0).offset()).map(Edit::nameOf).orElse(hypothesis);
      Edit.of(target, hypothesis, given.risk())
          .variant(hypothesis + seen.merge(target + hypothesis, 1, Integer::sum))
          .tag(given.tag())
          .addAll(changes.stream().map(change -> change.in(program)).toList())
          .into(edits);
    }
  }
}
