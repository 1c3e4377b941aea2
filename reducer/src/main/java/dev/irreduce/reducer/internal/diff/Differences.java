package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.model.Op;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Collects differences. One that is come upon twice keeps its worse severity. */
final class Differences {
  private final Map<List<?>, Difference> worst = new LinkedHashMap<>();

  void add(Difference difference) {
    worst.merge(
        Arrays.asList(
            difference.kind(), difference.reference(), difference.generated(), difference.detail()),
        difference,
        BinaryOperator.minBy(Comparator.comparing(Difference::severity)));
  }

  void note(Difference.Kind kind, Mode mode, @Nullable Op old, @Nullable Op now, String detail) {
    Status status =
        mode == Mode.EQUIVALENT
            ? Status.SEMANTIC_EQUIV
            : old == null ? Status.EXTRA : now == null ? Status.MISSING : Status.DIFFERS;
    add(new Difference(kind, status, mode.severity, old, now, detail));
  }

  /** Notes an op that only one side has, and that changes nothing. */
  void skip(Difference.Kind kind, Op op) {
    boolean extra = kind == Difference.Kind.EXTRA;
    add(
        new Difference(
            kind,
            extra ? Status.EXTRA : Status.MISSING,
            Severity.INFO,
            extra ? null : op,
            extra ? op : null,
            ""));
  }

  Collection<Difference> all() {
    return worst.values();
  }
}
