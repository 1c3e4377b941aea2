package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Op;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.analysis.ShapedType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.repair.Subject;
import java.util.List;

final class SplatConstants extends NamedPass {
  SplatConstants() {
    super("splat-constants", "Make all elements of a dense constant the same");
  }

  @Override
  void propose(Subject subject, List<Edit> edits) {
    Tokens tokens = subject.tokens();
    for (Op op : subject.program().ops()) {
      op.forEachOwnToken(
          token -> {
            boolean listed =
                tokens.is(token, "dense")
                    && (tokens.is(token + 2, Kind.LSQUARE) || tokens.is(token + 2, Kind.STRING));
            if ((listed || tokens.is(token, "dense_resource")) && tokens.is(token + 1, Kind.LESS)) {
              splat(op, token, subject, edits);
            }
          });
    }
  }

  private static void splat(Op op, int dense, Subject subject, List<Edit> edits) {
    Tokens tokens = subject.tokens();
    Range whole = new Range(dense, tokens.after(dense + 1));
    int first = dense + 2;
    while (tokens.is(first, Kind.LSQUARE) || tokens.is(first, "-")) {
      first++;
    }
    // The type follows the value, or in a global stands before it.
    String type =
        tokens.is(whole.to(), Kind.COLON)
            ? tokens.text(new Range(whole.to() + 1, tokens.typeEnd(whole.to() + 1)))
            : new Header(op).colonTypes().stream().findFirst().map(tokens::text).orElse("");
    String element =
        ShapedType.parse(subject.types().resolved(type)).map(ShapedType::element).orElse("");
    boolean floating =
        element.matches("[bt]?f\\d.*")
            || (tokens.is(first, Kind.NUMBER) && tokens.text(first).contains("."));
    if (tokens.is(first, Kind.LPAREN) || element.startsWith("complex")) {
      return;
    }
    Tag tag =
        floating
            ? Tag.REPLACE
            : op.results().isEmpty()
                ? Tag.RELAX
                : Tag.REPLACE.weakest(subject.tagger().changing(op.results()));
    String target = Edit.nameOf(op) + tokens.text(dense - 2) + type;
    for (String value : floating ? List.of("1.0", "0.0") : List.of("1", "0")) {
      Edit.of(
              target,
              "the elements of " + op + " can all be " + value,
              value.startsWith("1") ? Edit.LIKELY : Edit.DOUBTFUL)
          .variant(value)
          .tag(tag)
          .add(Change.replace(tokens.span(whole), "dense<" + value + ">"))
          .into(edits);
    }
  }
}
