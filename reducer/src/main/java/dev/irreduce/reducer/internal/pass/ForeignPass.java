package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.view.ChangeView;
import dev.irreduce.parser.internal.view.Views;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A pass that a user of the library wrote. */
public final class ForeignPass extends NamedPass {
  private final dev.irreduce.reducer.Pass pass;

  public ForeignPass(dev.irreduce.reducer.Pass pass) {
    super(pass.name(), pass.description());
    this.pass = pass;
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Program program = context.program();
    Map<String, Integer> seen = new HashMap<>();
    for (dev.irreduce.reducer.Edit given : pass.propose(Views.of(program))) {
      List<ChangeView> changes = given.changes().stream().map(ChangeView::of).toList();
      String hypothesis = Source.encode(given.hypothesis());
      String target = program.opAt(changes.get(0).offset()).map(Edit::nameOf).orElse(hypothesis);
      Edit.of(target, hypothesis, Edit.LIKELY)
          .variant(hypothesis + seen.merge(target + hypothesis, 1, Integer::sum))
          .tag(given.tag())
          .addAll(changes.stream().map(change -> change.in(program)).toList())
          .into(edits);
    }
  }
}
