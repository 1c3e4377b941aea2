package dev.irreduce.reducer.internal.run;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.internal.sandbox.SandboxPool;
import dev.irreduce.reducer.Listener;
import dev.irreduce.reducer.Plugin;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.input.LoadSettings;
import dev.irreduce.reducer.internal.judge.Control;
import dev.irreduce.reducer.internal.search.Search;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The Java objects that a run is given beside its {@link RunSpec}. They cannot be stored.
 *
 * @param oracle a program's own oracle
 * @param pool to share with other runs
 * @param events gets the lines of {@code --json}
 */
public record JavaParts(
    @Nullable Oracle oracle,
    @Nullable SandboxPool pool,
    LoadSettings loading,
    List<Plugin> plugins,
    List<Pass> passes,
    List<Control> controls,
    List<Listener> listeners,
    @Nullable Consumer<String> events) {
  public static JavaParts of(@Nullable Oracle oracle, @Nullable SandboxPool pool) {
    return new JavaParts(
        oracle, pool, LoadSettings.STANDARD, List.of(), List.of(), List.of(), List.of(), null);
  }

  public JavaParts withPool(@Nullable SandboxPool pool) {
    return new JavaParts(oracle, pool, loading, plugins, passes, controls, listeners, events);
  }

  public JavaParts withLoading(LoadSettings loading) {
    return new JavaParts(oracle, pool, loading, plugins, passes, controls, listeners, events);
  }

  public JavaParts withPlugins(List<Plugin> plugins) {
    return new JavaParts(oracle, pool, loading, plugins, passes, controls, listeners, events);
  }

  public JavaParts withPasses(List<Pass> passes) {
    return new JavaParts(oracle, pool, loading, plugins, passes, controls, listeners, events);
  }

  public JavaParts withControls(List<Control> controls) {
    return new JavaParts(oracle, pool, loading, plugins, passes, controls, listeners, events);
  }

  public JavaParts withListeners(List<Listener> listeners) {
    return new JavaParts(oracle, pool, loading, plugins, passes, controls, listeners, events);
  }

  public JavaParts withEvents(@Nullable Consumer<String> events) {
    return new JavaParts(oracle, pool, loading, plugins, passes, controls, listeners, events);
  }

  /** The name and description of every kind of edit, the user's first. */
  public Map<String, String> edits() {
    Map<String, String> edits = new LinkedHashMap<>();
    passes.forEach(pass -> edits.put(pass.name(), pass.description()));
    edits.putAll(Search.edits());
    return edits;
  }
}
