package dev.irreduce.reducer.internal.io;

import java.util.function.Consumer;

/**
 * Settings behind an immutable class of the API. A change is made to a copy, before anyone else
 * sees it.
 */
public abstract class Copyable<T extends Copyable<T>> implements Cloneable {
  @SuppressWarnings("unchecked") // T is the subclass itself.
  public final T with(Consumer<T> change) {
    try {
      T copy = (T) super.clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
