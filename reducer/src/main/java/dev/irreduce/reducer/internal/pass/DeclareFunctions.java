package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

/** Removes the body of a function that is called, and leaves its declaration. */
final class DeclareFunctions extends NamedPass {
  DeclareFunctions() {
    super("declare-functions", "Turn a function that is called into a declaration");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Tokens tokens = context.tokens();
    for (FunctionSignature function : context.functions()) {
      Op op = function.op();
      String prefix =
          op.facts().setting(Setting.DECLARATION).orElse(op.facts().isListed() ? null : op.name());
      if (!function.hasBody()
          || op.referrers().isEmpty()
          || op.regions().size() != 1
          || prefix == null) {
        continue;
      }
      Range body = op.regions().get(0).range();
      Edit.Builder edit =
          Edit.of(op, "the body of " + op + " is not needed", Edit.EVEN).tag(Tag.RELAX);
      if (op.isGeneric()) {
        int name = op.symbolToken();
        edit.add(Extents.erase(tokens, body));
        if (!FunctionSignature.isPrivate(op) && prefix.endsWith(",private")) {
          edit.replaceToken(tokens, name, tokens.text(name) + ", sym_visibility = \"private\"");
        }
      } else {
        edit.add(Extents.erase(tokens, tokens.group(body.from() - 1)));
        edit.add(
            Change.replace(
                tokens.span(new Range(op.nameToken(), op.symbolToken())),
                prefix.replace(',', ' ')));
        if (op.facts().setting(Setting.ARGUMENT_PREFIX).isEmpty()) {
          // A declaration has no argument names: `%x: i32` becomes `i32`.
          op.declared().stream()
              .map(Value::token)
              .filter(name -> tokens.is(name + 1, Kind.COLON))
              .map(name -> new Span(tokens.start(name), tokens.start(name + 2)))
              .map(Change::delete)
              .forEach(edit::add);
        }
      }
      edit.into(edits);
    }
  }
}
