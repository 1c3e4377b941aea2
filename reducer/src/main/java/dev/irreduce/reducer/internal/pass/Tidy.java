package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Successor;
import dev.irreduce.parser.internal.model.SymbolUse;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/** Makes the result read as if MLIR's printer had written it. */
public final class Tidy extends NamedPass {
  private static final int LONGEST_SYMBOL = 12;

  Tidy() {
    super(
        "tidy", "Number values and blocks in order, shorten symbols, fix indentation", Effort.ONCE);
  }

  /** How many places are not as this pass would have them. */
  public static int disorder(Program program) {
    return names(program).size() + layout(program).size();
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    Program program = subject.program();
    Edit.of("names", "names do not matter", Edit.SAFE).addAll(names(program)).into(edits);
    Edit.of("layout", "white space does not matter", Edit.SAFE).addAll(layout(program)).into(edits);
    Tokens tokens = program.tokens();
    Edit.Builder symbols =
        Edit.of("symbols", "long symbol names do not matter", Edit.LIKELY).tag(Tag.REPLACE);
    Set<String> taken =
        program.ops().stream()
            .flatMap(op -> op.symbol().stream())
            .collect(Collectors.toCollection(HashSet::new));
    for (Op op : program.ops()) {
      if (op.symbol().orElse("").length() > LONGEST_SYMBOL && !subject.standIns().isFrozen(op)) {
        String name =
            IntStream.iterate(0, i -> i + 1)
                .mapToObj(i -> i == 0 ? "f" : "f" + i)
                .filter(taken::add)
                .findFirst()
                .orElseThrow();
        IntStream.concat(
                IntStream.of(op.symbolToken()), op.referrers().stream().mapToInt(SymbolUse::token))
            .forEach(
                token ->
                    symbols.add(
                        Change.replace(
                            tokens.span(Range.of(token)),
                            tokens.is(token, Kind.STRING) ? '"' + name + '"' : "@" + name)));
      }
    }
    symbols.into(edits);
  }

  private static List<Change> names(Program program) {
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
            block ->
                IntStream.concat(
                        IntStream.of(block.labelToken()),
                        block.predecessors().stream().mapToInt(Successor::token))
                    .forEach(
                        token ->
                            changes.add(
                                Change.replace(
                                    tokens.span(Range.of(token)), "^bb" + block.index()))));
    return changes;
  }

  /** Indents by depth and removes blank lines. Gaps that hold a comment stay as they are. */
  private static List<Change> layout(Program program) {
    List<Change> changes = new ArrayList<>();
    Tokens tokens = program.tokens();
    IntHashSet opStarts = new IntHashSet();
    program.ops().forEach(op -> opStarts.add(op.range().from()));
    program.aliases().forEach(alias -> opStarts.add(alias.range().from()));
    int depth = 0;
    for (int token = 0; token <= tokens.count() && program.isStructured(); token++) {
      depth -= tokens.is(token, Kind.RBRACE) || tokens.is(token, Kind.META_CLOSE) ? 1 : 0;
      Span gap = new Span(tokens.end(token - 1), tokens.start(token));
      if (tokens.startsLine(token) && tokens.text(gap).isBlank()) {
        boolean level =
            opStarts.contains(token)
                || tokens.is(token, Kind.RBRACE)
                || tokens.is(token, Kind.NONE)
                || tokens.is(token, Kind.META_OPEN)
                || tokens.is(token, Kind.META_CLOSE);
        int indent =
            level
                ? depth
                : tokens.is(token, Kind.LABEL) && !tokens.is(token - 1, Kind.COMMA)
                    ? depth - 1
                    : depth + 1;
        String wanted = (token == 0 ? "" : tokens.newline()) + "  ".repeat(Math.max(indent, 0));
        if (!wanted.equals(tokens.text(gap))) {
          changes.add(Change.replace(gap, wanted));
        }
      }
      depth += tokens.is(token, Kind.LBRACE) || tokens.is(token, Kind.META_OPEN) ? 1 : 0;
    }
    return changes;
  }
}
