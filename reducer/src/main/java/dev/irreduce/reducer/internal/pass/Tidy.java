package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.SymbolUse;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.Untidiness;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes the result read as if MLIR's printer had written it. */
public final class Tidy extends NamedPass {
  private static final int LONGEST_SYMBOL = 12;

  Tidy() {
    super(
        "tidy", "Number values and blocks in order, shorten symbols, fix indentation", Effort.ONCE);
  }

  /** How many places are not as this pass would have them. */
  public static int disorder(Program program) {
    return Untidiness.of(program);
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    Program program = subject.program();
    Edit.of("names", "names do not matter", Edit.SAFE)
        .addAll(Untidiness.names(program))
        .into(edits);
    Edit.of("layout", "white space does not matter", Edit.SAFE)
        .addAll(Untidiness.layout(program))
        .into(edits);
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
}
