package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.reducer.Diff.Finding.Severity;
import dev.irreduce.reducer.Diff.Finding.Status;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Collects differences. One that is found twice keeps its worse severity. */
final class Differences {
  private final Map<List<?>, Difference> worst = new LinkedHashMap<>();

  void add(Difference difference) {
    worst.merge(
        Arrays.asList(
            difference.kind(), difference.reference(), difference.generated(), difference.detail()),
        difference,
        BinaryOperator.minBy(Comparator.comparing(Difference::severity)));
  }

  void note(
      Difference.Kind kind, Impact impact, @Nullable Op old, @Nullable Op now, String detail) {
    Status status =
        impact == Impact.EQUIVALENT
            ? Status.SEMANTIC_EQUIV
            : old == null ? Status.EXTRA : now == null ? Status.MISSING : Status.DIFFERS;
    add(new Difference(kind, status, impact.severity, old, now, detail));
  }

  /** Notes a difference that the policy calls noise. */
  void noise(Difference.Kind kind, @Nullable Op old, @Nullable Op now) {
    add(
        new Difference(
            kind, now == null ? Status.MISSING : Status.EXTRA, Severity.INFO, old, now, ""));
  }

  Collection<Difference> all() {
    return worst.values();
  }
}
