package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.Untidiness;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes the result read as if MLIR's printer had written it. */
final class Tidy extends NamedPass {
  private static final int LONGEST_SYMBOL = 12;

  Tidy() {
    super(
        "tidy",
        "Number values and blocks in order, shorten symbols, fix indentation",
        CallBudget.ONCE);
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Program program = context.program();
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
      if (op.symbol().orElse("").length() > LONGEST_SYMBOL && !context.standIns().isFrozen(op)) {
        String name =
            IntStream.iterate(0, i -> i + 1)
                .mapToObj(i -> i == 0 ? "f" : "f" + i)
                .filter(taken::add)
                .findFirst()
                .orElseThrow();
        IntConsumer rename =
            token ->
                symbols.replaceToken(
                    tokens, token, tokens.is(token, Kind.STRING) ? '"' + name + '"' : "@" + name);
        rename.accept(op.symbolToken());
        op.referrers().forEach(use -> rename.accept(use.token()));
      }
    }
    symbols.into(edits);
  }
}
