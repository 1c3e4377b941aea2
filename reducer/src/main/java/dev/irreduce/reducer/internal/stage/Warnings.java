package dev.irreduce.reducer.internal.stage;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What went wrong in a search without ending it. */
public final class Warnings {
  private final Set<String> all = new LinkedHashSet<>();

  public void add(String warning) {
    all.add(warning);
  }

  public List<String> all() {
    return List.copyOf(all);
  }

  /**
   * Runs the code of one kind of edit. If that throws, only its result is lost, and not the run.
   */
  public <T> Optional<T> guard(String edit, Supplier<Optional<T>> work) {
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
      return Optional.empty();
    }
  }
}
