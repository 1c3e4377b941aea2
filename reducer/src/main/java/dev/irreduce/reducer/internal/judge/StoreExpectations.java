package dev.irreduce.reducer.internal.judge;

import static java.util.stream.Collectors.toSet;

import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.io.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/** Says what has become of the input's stores, for harnesses that adjust their expected output. */
public final class StoreExpectations {

  private static final String REMOVED = "removed";
  private static final Pattern ODD_CHARACTER = Pattern.compile("[^\\w.$]");

  private final List<Store> stores = new ArrayList<>();

  private record Store(int origin, int line, String op, Optional<BigDecimal> constant) {}

  /** The file that {@code REDUCE_EXPECT} names. docs/oracles.md describes the fields. */
  private record Expectation(List<Changed> stores) {}

  private record Changed(
      int index, int line, String op, String state, Optional<BigDecimal> value) {}

  public StoreExpectations(Program input) {
    this(input, input, Submission.NO_EXPECTATION);
  }

  /**
   * For a search that starts from a later step, which has this expectation. That step was read from
   * its text, so its ops have new origins, and its stores are paired with the input's by their
   * order.
   */
  public StoreExpectations(Program input, Program start, String expectation) {
    Set<Integer> removed = removedIn(expectation);
    Iterator<Op> left = storesOf(start).iterator();
    for (Op op : storesOf(input)) {
      boolean gone = removed.contains(stores.size()) || !left.hasNext();
      stores.add(
          new Store(
              gone ? -1 : left.next().origin(),
              input.source().line(op.span().start()),
              ODD_CHARACTER.matcher(op.name()).replaceAll("_"),
              constantStoredBy(op)));
    }
  }

  private static Set<Integer> removedIn(String expectation) {
    return expectation.equals(Submission.NO_EXPECTATION)
        ? Set.of()
        : Json.parse(expectation, Expectation.class).stores().stream()
            .filter(store -> store.state().equals(REMOVED))
            .map(Changed::index)
            .collect(toSet());
  }

  private static List<Op> storesOf(Program program) {
    return program.ops().stream().filter(op -> op.has(Trait.STORE)).toList();
  }

  /** The JSON for {@code REDUCE_EXPECT}. */
  public String of(Program candidate) {
    IntObjectHashMap<Op> remaining = new IntObjectHashMap<>();
    storesOf(candidate).forEach(op -> remaining.put(op.origin(), op));
    List<Changed> changed = new ArrayList<>();
    for (int index = 0; index < stores.size(); index++) {
      Store store = stores.get(index);
      Op now = remaining.get(store.origin());
      Optional<BigDecimal> constant = now == null ? Optional.empty() : constantStoredBy(now);
      if (now == null || (constant.isPresent() && !constant.equals(store.constant()))) {
        changed.add(
            new Changed(
                index, store.line(), store.op(), now == null ? REMOVED : "constant", constant));
      }
    }
    return Json.line(new Expectation(changed));
  }

  /** The number that a store writes everywhere, if it is a constant. */
  private static Optional<BigDecimal> constantStoredBy(Op store) {
    int position = store.facts().position(Setting.STORED);
    Op producer =
        position >= 0 && position < store.uses().size()
            ? store.uses().get(position).value().producer()
            : null;
    return Optional.ofNullable(producer).flatMap(Constants::number);
  }
}
