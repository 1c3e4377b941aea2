package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/**
 * Shrinks sizes that depend on each other, which {@link ShrinkShapes} cannot change one at a time.
 * If two tensors of 64 elements are joined into one of 128, the sizes become 1 and 2.
 */
final class ScaleSizes extends NamedPass {
  /** A program with more sizes than this is still too large for them all to be related. */
  private static final int MOST_SIZES = 12;

  ScaleSizes() {
    super(
        "scale-sizes",
        "Shrink related sizes together, in shapes, attributes and constants",
        CallBudget.onceUpTo(3));
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Map<String, List<Span>> places = ShrinkShapes.placesOfSizes(context);
    places.keySet().removeIf(size -> !size.matches("\\d{1,9}"));
    boolean inAConstant = addConstants(places, context);
    List<Long> sizes = places.keySet().stream().map(Long::parseLong).sorted().toList();
    if (sizes.size() > MOST_SIZES || (sizes.size() < 2 && !inAConstant)) {
      return;
    }
    long divisor =
        sizes.stream()
            .map(BigInteger::valueOf)
            .reduce(BigInteger.ZERO, BigInteger::gcd)
            .longValue();
    List<Long> divided = sizes.stream().map(size -> size / divisor).toList();
    List<Long> least = keepingSums(sizes);
    // A size of 1 may put an index out of bounds.
    List<Long> doubled = least.stream().map(size -> 2 * size).toList();
    for (List<Long> smaller : new LinkedHashSet<>(List.of(least, divided, doubled))) {
      Edit.Builder edit =
          Edit.of("sizes", "sizes " + sizes + " can be " + smaller, Edit.EVEN)
              .variant(sizes + ">" + smaller)
              .tag(Tag.RELAX);
      places.forEach(
          (size, spans) -> {
            String text = smaller.get(sizes.indexOf(Long.parseLong(size))).toString();
            if (!text.equals(size)) {
              spans.forEach(span -> edit.add(Change.replace(span, text)));
            }
          });
      edit.into(edits);
    }
  }

  /** Adds the constants whose value is a size, and says whether there are any. */
  private static boolean addConstants(Map<String, List<Span>> places, EditContext context) {
    Tokens tokens = context.tokens();
    boolean found = false;
    for (Op op : context.program().ops()) {
      int number = op.seems(Trait.CONSTANT) ? tokens.find(op.body(), Kind.NUMBER) : -1;
      List<Span> spans = number < 0 ? null : places.get(tokens.text(number));
      if (spans != null) {
        spans.add(tokens.span(Range.of(number)));
        found = true;
      }
    }
    return found;
  }

  /** Makes each size 1, unless it is the sum of two smaller ones or one more than another. */
  private static List<Long> keepingSums(List<Long> sizes) {
    Map<Long, Long> shrunk = new LinkedHashMap<>(Map.of(1L, 1L));
    for (long size : sizes) {
      long sum =
          shrunk.entrySet().stream()
              .filter(part -> size > 2 && shrunk.containsKey(size - part.getKey()))
              .mapToLong(part -> part.getValue() + shrunk.getOrDefault(size - part.getKey(), 0L))
              .min()
              .orElse(1);
      shrunk.put(size, sum);
    }
    return sizes.stream().map(size -> shrunk.getOrDefault(size, 1L)).toList();
  }
}
