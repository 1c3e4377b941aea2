package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Lists;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Removes one entry of an attribute dictionary, on an op or on a function's argument or result.
 * Entries that the op is known to need are left alone.
 */
final class DropAttributes extends NamedPass {

  DropAttributes() {
    super(
        "drop-attributes", "Remove an attribute or property of an op or argument", CallBudget.ONCE);
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    Tokens tokens = subject.tokens();
    for (Op op : subject.program().ops()) {
      Op parent = op.parent();
      for (int open : dictionaries(op)) {
        boolean properties = tokens.is(open - 1, Kind.LESS);
        for (DictionaryEntry entry : DictionaryEntry.in(tokens, open)) {
          String key = entry.key();
          if (!isRequired(op, key)) {
            // A key with a dialect's prefix is not part of the op's definition, so it is optional.
            // So is a key without a value, though it is more likely to matter.
            double risk =
                key.contains(".")
                    ? Edit.LIKELY
                    : ((properties || op.isGeneric()) && !entry.valueRange().isEmpty())
                            || op.facts().guessed().list(Setting.REQUIRES).contains(key)
                        ? Edit.DOUBTFUL
                        : Edit.EVEN;
            Edit.of(
                    Edit.nameOf(op) + owner(op, open) + key,
                    key + " on " + op + " does not matter",
                    risk)
                // An attribute that was needed inside one op may not be inside another.
                .variant(parent == null || parent.has(Trait.MODULE) ? "" : Edit.nameOf(parent))
                .tag(Tag.RELAX)
                .drop(List.of(entry.slot()))
                .into(edits);
          }
        }
      }
    }
  }

  /** The op's own dictionaries, and those on its arguments and results. */
  private static List<Integer> dictionaries(Op op) {
    Tokens tokens = op.tokens();
    List<Integer> found = new ArrayList<>(new Header(op).dictionaries());
    FunctionSignature function = FunctionSignature.of(op);
    if (function != null) {
      Stream.concat(function.inputs().items().stream(), function.outputs().items().stream())
          .map(item -> tokens.find(item, Kind.LBRACE))
          .filter(open -> open >= 0)
          .forEach(found::add);
    }
    return found;
  }

  /** The name of the argument that a dictionary is on, or "". It tells equal keys apart. */
  private static String owner(Op op, int open) {
    int before = Lists.countWhile(op.declared(), argument -> argument.token() < open);
    return before > 0 && new Header(op).bracketAround(open) >= 0
        ? op.declared().get(before - 1).name()
        : "";
  }

  private static boolean isRequired(Op op, String key) {
    if (Header.SEGMENT_SIZES.contains(key)) {
      return !op.uses().isEmpty();
    }
    return (Header.isStructural(key) && !op.has(Trait.MODULE))
        || op.facts().list(Setting.REQUIRES).contains(key)
        || (op.seems(Trait.CONSTANT) && key.startsWith("value"));
  }
}
