package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a generic op in custom syntax, which is about a third of the size and easier to read.
 */
final class UseCustomSyntax extends NamedPass {
  UseCustomSyntax() {
    super(
        "use-custom-syntax",
        "Write a generic op in custom syntax, where the facts or its form say how",
        CallBudget.ONCE);
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    for (Op op : subject.editableOps()) {
      boolean known = op.facts().isKnown();
      if (!op.isGeneric() || !(known || subject.inputIsGeneric())) {
        continue;
      }
      (known ? op.facts().setting(Setting.SYNTAX) : Optional.ofNullable(customary(op, subject)))
          .flatMap(new CustomSyntax(op)::spell)
          .ifPresent(
              change ->
                  Edit.of(
                          op,
                          "the syntax of " + op + " does not matter",
                          known ? Edit.SAFE * 2 : Edit.LIKELY)
                      .variant(Types.spelling(op))
                      .tag(known ? Tag.PRESERVE : Tag.RELAX)
                      .add(change)
                      .into(edits));
    }
  }

  /**
   * The template that most dialects have for an op of this form, or null. MLIR supplies the syntax
   * of functions and of a slice's lists; the rest is custom.
   */
  private static @Nullable String customary(Op op, EditContext subject) {
    int results = op.results().size();
    Header header = new Header(op);
    if (FunctionSignature.of(op) != null) {
      return "$function $body";
    } else if (op.seems(Trait.TERMINATOR)) {
      return "$typed";
    } else if (header.entry("callee").isPresent()) {
      return "$value(callee)($rest) : $signature";
    } else if (header.entry("static_strides").isPresent()) {
      return "$next$mixed(static_offsets) $mixed(static_sizes) $mixed(static_strides)"
          + " : $type(0) to $results";
    } else if (op.regions().size() == 1
        && op.regions().get(0).entry().arguments().size() == results + 1
        && op.uses().size() == results + 3) {
      return "$induction = $next to $next step $next $carried $unless(index) $body";
    } else if (op.seems(Trait.CONSTANT)) {
      return "$value(value)";
    }
    boolean ofOneType =
        results == 1
            && !op.uses().isEmpty()
            && op.uses().stream()
                .allMatch(use -> subject.sameType(use.value(), op.results().get(0)));
    return ofOneType ? "$rest : $results" : null;
  }
}
