package dev.irreduce.reducer.internal.opt;

import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.judge.Stop;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Remembers what a helper tool printed, because forks of the search ask what it will ask itself.
 */
final class ToolRuns<T> {
  private static final int REMEMBERED_BYTES = 4 << 20;

  private final Map<List<?>, T> results = new HashMap<>();
  private final ToIntFunction<T> size;

  @FunctionalInterface
  interface Run<T> {
    T run() throws InterruptedException;
  }

  ToolRuns(ToIntFunction<T> size) {
    this.size = size;
  }

  T of(Object request, byte[] text, Run<T> tool) {
    List<?> key = List.of(request, Hashes.of(text));
    T result = results.get(key);
    try {
      result = result != null ? result : tool.run();
    } catch (InterruptedException e) {
      throw Stop.interrupted();
    }
    if (size.applyAsInt(result) <= REMEMBERED_BYTES) {
      results.put(key, result);
    }
    return result;
  }
}
