package dev.irreduce.reducer.internal.document;

import dev.irreduce.reducer.Report;
import java.util.function.Supplier;

/** A report whose texts are made when they are asked for. */
public record LazyReport(Supplier<String> forPeople, Supplier<String> forPrograms)
    implements Report {
  @Override
  public String summary() {
    return forPeople.get();
  }

  @Override
  public String json() {
    return forPrograms.get();
  }
}
