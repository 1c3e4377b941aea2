package dev.irreduce.reducer.internal.edit;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/** Finds the names and white space that differ from what MLIR's printer would write. */
public final class Untidiness {
  private Untidiness() {}

  /** How many names and gaps differ. */
  public static int of(Program program) {
    return names(program).size() + layout(program).size();
  }

  /** Numbers results, arguments and blocks in the order of the text. */
  public static List<Change> names(Program program) {
    List<Change> changes = new ArrayList<>();
    Tokens tokens = program.tokens();
    int results = 0;
    int arguments = 0;
    int previous = -1;
    for (Value value :
        program.values().stream().sorted(Comparator.comparingInt(Value::token)).toList()) {
      Op owner = value.owner();
      // A port's name is part of its module's interface.
      boolean isPort =
          owner != null
              && value.producer() == null
              && owner.facts().setting(Setting.ARGUMENT_PREFIX).isPresent();
      if (value.token() != previous && !isPort) {
        String name = value.producer() != null ? "%" + results++ : "%arg" + arguments++;
        if (!name.equals(value.groupName())) {
          changes.add(new Change.Rename(value, name));
        }
      }
      previous = value.token();
    }
    program.ops().stream()
        .flatMap(Op::blocks)
        .filter(
            block ->
                block.labelToken() >= 0 && !tokens.is(block.labelToken(), "^bb" + block.index()))
        .forEach(
            block -> changes.addAll(BranchChanges.relabel(tokens, block, "^bb" + block.index())));
    return changes;
  }

  /** Indents by depth and removes blank lines. Gaps that hold a comment stay as they are. */
  public static List<Change> layout(Program program) {
    List<Change> changes = new ArrayList<>();
    Tokens tokens = program.tokens();
    IntHashSet opStarts = new IntHashSet();
    program.ops().forEach(op -> opStarts.add(op.range().from()));
    program.aliases().forEach(alias -> opStarts.add(alias.range().from()));
    int depth = 0;
    for (int token = 0; token <= tokens.count(); token++) {
      depth -= tokens.is(token, Kind.RBRACE) || tokens.is(token, Kind.META_CLOSE) ? 1 : 0;
      Span gap = new Span(/* start= */ tokens.end(token - 1), /* end= */ tokens.start(token));
      if (tokens.startsLine(token) && tokens.text(gap).isBlank()) {
        boolean level =
            opStarts.contains(token)
                || tokens.is(token, Kind.RBRACE)
                || tokens.is(token, Kind.NONE)
                || tokens.is(token, Kind.META_OPEN)
                || tokens.is(token, Kind.META_CLOSE);
        int indent =
            !program.isStructured()
                ? 0
                : level
                    ? depth
                    : tokens.is(token, Kind.LABEL) && !tokens.is(token - 1, Kind.COMMA)
                        ? depth - 1
                        : depth + 1;
        String wanted = (token == 0 ? "" : tokens.newline()) + "  ".repeat(Math.max(indent, 0));
        if (!wanted.equals(tokens.text(gap))) {
          changes.add(Change.replace(gap, wanted));
        }
      } else if (!program.isStructured() && gap.length() > 1 && tokens.text(gap).isBlank()) {
        changes.add(Change.replace(gap, " "));
      }
      depth += tokens.is(token, Kind.LBRACE) || tokens.is(token, Kind.META_OPEN) ? 1 : 0;
    }
    return changes;
  }
}
