package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Literal;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.analysis.ShapedType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.Literals;
import dev.irreduce.parser.internal.typed.TypedReader;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a dense literal that lists its elements, or that names a blob, by all ones or all zeros.
 */
final class SplatConstants extends NamedPass {
  private static final int MOST_ID_TOKENS = 10_000;

  SplatConstants() {
    super("splat-constants", "Make all elements of a dense constant the same");
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    Tokens tokens = subject.tokens();
    for (Op op : subject.program().ops()) {
      op.forEachOwnToken(
          token -> {
            boolean listed =
                Literals.denseAt(tokens, token)
                    .filter(dense -> dense.value().listsElements())
                    .isPresent();
            if (listed && listsIds(op, token)) {
              keepOneId(op, token, edits);
            } else if (listed
                || (tokens.is(token, "dense_resource") && tokens.is(token + 1, Kind.LESS))) {
              splats(op, token, subject, Edit.LIKELY).forEach(edit -> edit.into(edits));
            }
          });
    }
  }

  /** Whether an op's attribute holds the numbers from 0 to some N, each once. Those must differ. */
  private static boolean listsIds(Op op, int dense) {
    Tokens tokens = op.tokens();
    Range body = tokens.inside(dense + 1);
    if (op.uses().isEmpty() || body.size() > MOST_ID_TOKENS) {
      return false;
    }
    List<String> numbers =
        IntStream.range(body.from(), body.to())
            .filter(token -> tokens.is(token, Kind.NUMBER))
            .mapToObj(tokens::text)
            .toList();
    return numbers.size() > 1
        && Set.copyOf(numbers)
            .containsAll(IntStream.range(0, numbers.size()).mapToObj(Integer::toString).toList());
  }

  /** Groups of ids become one group of one. A flat list is a permutation, and stays. */
  private static void keepOneId(Op op, int dense, List<Edit> edits) {
    Tokens tokens = op.tokens();
    int type = tokens.after(dense + 1) + 1;
    Range shape = new Range(type, tokens.typeEnd(type));
    if (tokens.is(dense + 3, Kind.LSQUARE) && tokens.is(type - 1, Kind.COLON)) {
      String key = tokens.text(dense - 2);
      Edit.of(Edit.nameOf(op) + key, key + " of " + op + " can hold one number", Edit.EVEN)
          .tag(Tag.RELAX)
          .add(Change.replace(tokens.span(tokens.inside(dense + 1)), "0"))
          .add(Change.replace(tokens.span(shape), tokens.text(shape).replaceAll("\\d+x", "1x")))
          .into(edits);
    }
  }

  /**
   * The edits that make a literal all ones, at the given risk, and all zeros.
   *
   * @param op what holds the literal, or null for an alias
   */
  static List<Edit.Builder> splats(@Nullable Op op, int dense, EditContext subject, double risk) {
    Tokens tokens = subject.tokens();
    Range whole = new Range(dense, tokens.after(dense + 1));
    int first = dense + 2;
    while (tokens.is(first, Kind.LSQUARE) || tokens.is(first, "-")) {
      first++;
    }
    // The type follows the literal, except in a global, where it comes first.
    String type =
        tokens.is(whole.to(), Kind.COLON)
            ? tokens.text(new Range(whole.to() + 1, tokens.typeEnd(whole.to() + 1)))
            : op == null
                ? ""
                : new Header(op).colonTypes().stream().findFirst().map(tokens::text).orElse("");
    Type element =
        ShapedType.parse(subject.types().resolved(type))
            .map(shaped -> TypedReader.type(shaped.element()).value())
            .orElse(null);
    boolean floating =
        element instanceof Type.FloatType
            || Literals.at(tokens, first)
                .filter(number -> number.value() instanceof Literal.Real)
                .isPresent();
    if (tokens.is(first, Kind.LPAREN) || element instanceof Type.ComplexType) {
      return List.of();
    }
    Tag tag = op == null ? Tag.RELAX : subject.tagger().changingLiteralOf(op);
    String target =
        (op == null ? "" : Edit.nameOf(op)) + tokens.text(Math.max(dense - 2, 0)) + type;
    List<Edit.Builder> splats = new ArrayList<>();
    for (int number : List.of(1, 0)) {
      String value = Literals.of(number, floating).text();
      splats.add(
          Edit.of(
                  target,
                  "the elements of " + (op == null ? "an alias" : op) + " can all be " + value,
                  number == 1 ? risk : Edit.DOUBTFUL)
              .variant(value)
              .tag(tag)
              .add(Change.replace(tokens.span(whole), new Attribute.Dense(value).text())));
    }
    return splats;
  }
}
