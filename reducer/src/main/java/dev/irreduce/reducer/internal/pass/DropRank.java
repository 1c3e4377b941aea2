package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Removes the first dimension of the tensors, vectors and dialect arrays of the highest rank. The
 * ops on them lose whatever they have one of for each dimension. {@link ShrinkShapes} does the same
 * for buffers.
 */
final class DropRank extends NamedPass {
  DropRank() {
    super(
        "drop-rank",
        "Remove the first dimension of tensors and arrays, with its indices and list entries",
        CallBudget.onceUpTo(1));
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Tokens tokens = context.tokens();
    List<TypeSites> sites =
        TypeSites.of(context.program()).stream()
            .filter(site -> !site.is(Type.Container.MEMREF))
            .collect(Collectors.toCollection(ArrayList::new));
    BitSet inLiterals = literals(context.program());
    sites.removeIf(site -> site.places().stream().allMatch(place -> inLiterals.get(place.from())));
    int rank = sites.stream().mapToInt(site -> site.dimensions().size()).max().orElse(0);
    if (rank < 2) {
      return;
    }
    Edit.Builder edit =
        Edit.of("rank", "values of rank " + rank + " can lose a dimension", Edit.DOUBTFUL)
            .variant(rank)
            .tag(Tag.RELAX);
    BitSet changed = new BitSet();
    BitSet ofLowerRank = new BitSet();
    for (TypeSites site : sites) {
      int dimensions = site.dimensions().size();
      for (Range place : site.places()) {
        if (inLiterals.get(place.from())) {
          continue;
        }
        if (dimensions == rank && (site.isPinned(place) || hasLayout(site))) {
          return;
        } else if (dimensions == rank) {
          edit.add(Change.delete(site.spanOf(site.dimensions().get(0), place)));
          changed.set(place.from());
        } else if (place.size() == 4 && tokens.is(place.from() + 2, Integer.toString(rank))) {
          // A type such as `!fir.shape<2>` states the rank.
          edit.replaceToken(tokens, place.from() + 2, Integer.toString(rank - 1));
          changed.set(place.from());
        } else if (dimensions > 0) {
          ofLowerRank.set(place.from());
        }
      }
    }
    for (Op op : context.program().ops()) {
      IntArrayList own = new IntArrayList();
      op.forEachOwnToken(own::add);
      own.removeIf(inLiterals::get);
      if (op.symbol().isEmpty() && own.anySatisfy(changed::get)) {
        // How a prescribed body or a change of rank relates the dimensions cannot be guessed.
        if (own.anySatisfy(ofLowerRank::get) || op.has(Trait.WHOLE)) {
          return;
        }
        own.forEach(token -> shortenAt(token, rank, tokens, edit));
        dropIndices(op, rank, edit);
      }
    }
    edit.into(edits);
  }

  private static boolean hasLayout(TypeSites site) {
    return site.type().value() instanceof Type.Shaped shaped && shaped.layout().isPresent();
  }

  /** The tokens of {@code dense<...> : TYPE} in attributes. No value has that type. */
  private static BitSet literals(Program program) {
    Tokens tokens = program.tokens();
    BitSet literals = new BitSet();
    for (Op op : program.ops()) {
      op.forEachOwnToken(
          token -> {
            if (tokens.is(token, "dense") && !op.seems(Trait.CONSTANT)) {
              literals.set(token, tokens.typeEnd(tokens.after(token + 1) + 1));
            }
          });
    }
    return literals;
  }

  /** Shortens {@code [a, b]} and {@code array<i64: a, b>}, and lowers {@code dim = 1}. */
  private static void shortenAt(int token, int rank, Tokens tokens, Edit.Builder edit) {
    boolean dense = tokens.is(token - 1, "array") && tokens.is(token + 2, Kind.COLON);
    if (tokens.is(token, Kind.LSQUARE) || dense) {
      ItemList list =
          ItemList.of(tokens, new Range(dense ? token + 3 : token + 1, tokens.partner(token)));
      List<String> items = list.items().stream().map(tokens::text).toList();
      if (items.size() != rank) {
        return;
      }
      if (IntStream.range(0, rank).allMatch(i -> items.contains(Integer.toString(i)))) {
        // Without its highest number, a permutation is still one.
        edit.drop(List.of(list.slot(items.indexOf(Integer.toString(rank - 1)))));
      } else {
        edit.drop(List.of(list.slot(0)));
      }
    } else if (tokens.is(token - 1, Kind.EQUALS)) {
      IntStream.range(1, rank)
          .filter(axis -> tokens.is(token, Integer.toString(axis)))
          .forEach(axis -> edit.replaceToken(tokens, token, Integer.toString(axis - 1)));
    }
  }

  /** If the op ends in a plain list of indices, drops those of the first dimension. */
  private static void dropIndices(Op op, int rank, Edit.Builder edit) {
    Header header = new Header(op);
    ItemList types = header.inputTypes();
    if (types == null || types.size() != op.uses().size() || op.has(Trait.CALL)) {
      return;
    }
    List<Use> indices =
        op.uses().stream()
            .filter(use -> op.tokens().text(types.items().get(use.index())).matches("index|i\\d+"))
            .filter(use -> op.isGeneric() || header.bracketAround(use.token()) < 0)
            .toList();
    if (indices.size() % rank == 0) {
      indices.stream().limit(indices.size() / rank).map(Change.DropUse::new).forEach(edit::add);
    }
  }
}
