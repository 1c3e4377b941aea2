package dev.irreduce.reducer.internal.cli;

import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Passes on the options that were given, and leaves the library's defaults for the others. */
final class Given<T> {
  private T target;

  Given(T target) {
    this.target = target;
  }

  <V> Given<T> set(@Nullable V value, BiFunction<T, V, T> with) {
    target = value == null ? target : with.apply(target, value);
    return this;
  }

  T get() {
    return target;
  }
}
