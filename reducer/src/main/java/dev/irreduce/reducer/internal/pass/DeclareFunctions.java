package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

/**
 * Removes the body of a function or the initial value of a global, and leaves its declaration. A
 * function that nothing calls is proposed too, as the failure may lie in its signature.
 */
final class DeclareFunctions extends NamedPass {
  DeclareFunctions() {
    super("declare-functions", "Turn a function or a global into a declaration");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Tokens tokens = context.tokens();
    context.program().ops().forEach(op -> declareGlobal(op, edits));
    for (FunctionSignature function : context.functions()) {
      Op op = function.op();
      String prefix =
          op.facts()
              .likely(Setting.DECLARATION)
              // MLIR allows no public symbol without a definition.
              .orElse(op.facts().isListed() ? null : op.name() + ",private");
      if (!function.hasBody()
          || (op.referrers().isEmpty() && !onlyReturns(op, context))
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

  private static boolean onlyReturns(Op function, EditContext context) {
    return function.lastNestedId() == function.id() + 1 && !context.standIns().isFrozen(function);
  }

  /** A global's value is a region without arguments, or follows its type after an equals sign. */
  private static void declareGlobal(Op op, List<Edit> edits) {
    if (op.referrers().isEmpty()
        || op.isGeneric()
        || op.has(Trait.MODULE)
        || op.has(Trait.FUNCTION)) {
      return;
    }
    Tokens tokens = op.tokens();
    int colon = tokens.find(op.body(), Kind.COLON);
    if (colon < 0) {
      return;
    }
    int value = tokens.typeEnd(colon + 1);
    Edit.Builder edit =
        Edit.of(op, "the initial value of " + op + " is not needed", Edit.EVEN).tag(Tag.RELAX);
    if (op.regions().size() == 1 && op.regions().get(0).entry().arguments().isEmpty()) {
      edit.add(Extents.erase(tokens, tokens.group(op.regions().get(0).range().from() - 1)));
    } else if (tokens.is(value, Kind.EQUALS) && op.regions().isEmpty()) {
      edit.add(Extents.erase(tokens, new Range(value, tokens.typeEnd(value + 1))));
    }
    edit.into(edits);
  }
}
