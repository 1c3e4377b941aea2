package dev.irreduce.reducer.internal.cut;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.irreduce.oracles.Diagnostic;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/**
 * How likely each op of a list is to be the first at which the failure shows. The cut halves this
 * chance in place of the number of ops, so it finds a likely op in fewer calls.
 *
 * <p>A compiler that fails on {@code arith.addi} of {@code i32} fails on the first one. So the
 * first op of each name, and of each form, is far more suspect than the hundredth. An op that the
 * failure names is more suspect still. A part of the chance is spread evenly, so that a wrong guess
 * costs at most four calls.
 */
final class Suspicion {
  private static final double EVEN_SHARE = 1;
  private static final double NOVELTY_SHARE = 2;
  private static final double NAMED_SHARE = 10;

  /** A name as messages give it: {@code @f}, {@code 'f'} or {@code "f"}. */
  private static final Pattern SYMBOL = Pattern.compile("[@'\"`]([\\w$.]+)");

  private static final Pattern SEPARATORS = Pattern.compile("[._:]");

  /** At index {@code i}, the sum of the weights of the first {@code i} ops. */
  private final double[] before;

  Suspicion(List<Op> ops, Outcome failure) {
    before = new double[ops.size() + 1];
    Arrays.fill(before, 1, before.length, EVEN_SHARE / Math.max(1, ops.size()));
    spread(NOVELTY_SHARE, ops, op -> true, op -> op.name().hashCode());
    spread(NOVELTY_SHARE, ops, op -> true, Suspicion::form);
    spread(NAMED_SHARE, ops, namedBy(failure), Suspicion::form);
    for (int i = 1; i < before.length; i++) {
      before[i] += before[i - 1];
    }
  }

  /** The length between these two that splits the chance most evenly. */
  int middle(int tooFew, int enough) {
    double half = (before[tooFew] + before[enough]) / 2;
    int found = Arrays.binarySearch(before, tooFew, enough, half);
    int above = found >= 0 ? found : -found - 1;
    int nearest = above > 0 && half - before[above - 1] <= before[above] - half ? above - 1 : above;
    return Math.max(tooFew + 1, Math.min(enough - 1, nearest));
  }

  /**
   * Divides a share among the chosen ops. The nth op of a kind gets 1/n² of what the first gets.
   */
  private void spread(double share, List<Op> ops, Predicate<Op> chosen, ToIntFunction<Op> kind) {
    IntIntHashMap seen = new IntIntHashMap();
    double[] novelty = new double[ops.size()];
    for (int i = 0; i < novelty.length; i++) {
      if (chosen.test(ops.get(i))) {
        double nth = seen.addToValue(kind.applyAsInt(ops.get(i)), 1);
        novelty[i] = 1 / (nth * nth);
      }
    }
    double sum = Arrays.stream(novelty).sum();
    for (int i = 0; sum > 0 && i < novelty.length; i++) {
      before[i + 1] += share * novelty[i] / sum;
    }
  }

  /** A hash of an op's name, keywords and types, but not of its values, symbols or numbers. */
  private static int form(Op op) {
    Tokens tokens = op.tokens();
    int[] hash = {op.name().hashCode()};
    op.forEachOwnToken(
        token -> {
          if (tokens.is(token, Kind.WORD) || tokens.is(token, Kind.BANG)) {
            hash[0] = 31 * hash[0] + tokens.text(token).hashCode();
          }
        });
    return hash[0];
  }

  /**
   * The ops in a function that the failure names, and those whose name it has. A message may say
   * {@code 'my.int_div'}, and a stack frame {@code IntDivOp::fold}.
   */
  private static Predicate<Op> namedBy(Outcome failure) {
    String text =
        Stream.concat(
                Stream.of(failure.signature()),
                failure.diagnostics().stream().map(Diagnostic::message))
            .collect(joining("\n"));
    String words = plain(text);
    Set<String> symbols = SYMBOL.matcher(text).results().map(hit -> hit.group(1)).collect(toSet());
    Map<String, Boolean> named = new HashMap<>();
    return op -> {
      for (Op around = op; around != null && !symbols.isEmpty(); around = around.parent()) {
        if (around.symbol().filter(symbols::contains).isPresent()) {
          return true;
        }
      }
      return named.computeIfAbsent(
          op.name(),
          name ->
              name.contains(".")
                  && (words.contains(plain(name))
                      || words.contains(plain(name.substring(name.indexOf('.'))) + "op")));
    };
  }

  private static String plain(String text) {
    return SEPARATORS.matcher(text).replaceAll("").toLowerCase(Locale.ROOT);
  }
}
