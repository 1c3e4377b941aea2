package dev.irreduce.reducer.internal.search;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** What went wrong in a search without ending it. */
public final class Warnings {
  private final Set<String> all = new LinkedHashSet<>();

  public void add(String warning) {
    all.add(warning);
  }

  List<String> all() {
    return List.copyOf(all);
  }

  /** Builds candidates. A fault in that costs those candidates, never the run. */
  public <T> T guard(String edit, Supplier<T> work, T otherwise) {
    try {
      return work.get();
    } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError bug) {
      add(
          "edit "
              + edit
              + " failed and was skipped: "
              + bug
              + " at "
              + Arrays.stream(bug.getStackTrace())
                  .filter(frame -> !frame.getClassName().matches("(java|jdk|org\\.eclipse)\\..*"))
                  .findFirst()
                  .map(Object::toString)
                  .orElse("an unknown place"));
      return otherwise;
    }
  }
}
