package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

/**
 * Rewrites a generic op in custom syntax, which is about a third of the size and easier to read.
 */
final class UseCustomSyntax extends NamedPass {
  UseCustomSyntax() {
    super(
        "use-custom-syntax",
        "Write a generic op in custom syntax, where the facts say how",
        CallBudget.ONCE);
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    for (Op op : subject.editableOps()) {
      String template = op.isGeneric() ? op.facts().setting(Setting.SYNTAX).orElse(null) : null;
      if (template != null) {
        new CustomSyntax(op)
            .spell(template)
            .ifPresent(
                change ->
                    Edit.of(op, "the syntax of " + op + " does not matter", Edit.SAFE * 2)
                        .variant(Types.spelling(op))
                        .add(change)
                        .into(edits));
      }
    }
  }
}
