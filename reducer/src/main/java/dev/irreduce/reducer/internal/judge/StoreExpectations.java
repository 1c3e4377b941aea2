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
import java.util.Set;
import java.util.StringJoiner;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/** Says what has become of the input's stores, for harnesses that adjust their expected output. */
public final class StoreExpectations {

  private final List<Store> stores = new ArrayList<>();

  private record Store(int origin, int line, String op, String constant) {}

  public StoreExpectations(Program input) {
    this(input, input, Claim.UNCHANGED);
  }

  /**
   * Past the input, ops have new origins, so the stores that are left are paired by their order.
   */
  public StoreExpectations(Program input, Program start, Claim claim) {
    Set<Integer> removed = removedIn(claim.expectation());
    Iterator<Op> left = storesOf(start).iterator();
    for (Op op : storesOf(input)) {
      boolean gone = removed.contains(stores.size()) || !left.hasNext();
      stores.add(
          new Store(
              gone ? -1 : left.next().origin(),
              input.source().line(op.span().start()),
              op.name(),
              constantStoredBy(op)));
    }
  }

  private static Set<Integer> removedIn(String expectation) {
    return expectation.equals(Submission.NO_EXPECTATION)
        ? Set.of()
        : Json.parse(expectation)
            .path("stores")
            .valueStream()
            .filter(store -> store.path("state").asText().equals("removed"))
            .map(store -> store.path("index").asInt())
            .collect(toSet());
  }

  private static List<Op> storesOf(Program program) {
    return program.ops().stream().filter(op -> op.has(Trait.STORE)).toList();
  }

  /** The JSON for {@code REDUCE_EXPECT}. */
  public String of(Program candidate) {
    IntObjectHashMap<Op> remaining = new IntObjectHashMap<>();
    storesOf(candidate).forEach(op -> remaining.put(op.origin(), op));
    StringJoiner json = new StringJoiner(",", "{\"stores\":[", "]}");
    for (int index = 0; index < stores.size(); index++) {
      Store store = stores.get(index);
      Op now = remaining.get(store.origin());
      String constant = now == null ? "" : constantStoredBy(now);
      if (now == null || (!constant.isEmpty() && !constant.equals(store.constant()))) {
        json.add(
            "{\"index\":"
                + index
                + ",\"line\":"
                + store.line()
                + ",\"op\":\""
                + store.op().replaceAll("[^\\w.$]", "_")
                + "\",\"state\":"
                + (now == null ? "\"removed\"}" : "\"constant\",\"value\":" + constant + "}"));
      }
    }
    return json.toString();
  }

  /** The number that a store writes everywhere, or the empty string. */
  private static String constantStoredBy(Op store) {
    int position = store.facts().position(Setting.STORED);
    Op producer =
        position >= 0 && position < store.uses().size()
            ? store.uses().get(position).value().producer()
            : null;
    return producer == null ? "" : Constants.number(producer).map(BigDecimal::toString).orElse("");
  }
}
