package dev.irreduce.reducer;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.parser.Facts;
import dev.irreduce.reducer.internal.run.Plugins;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * What a jar adds to {@code reduce}. The jar names its implementations in {@code
 * META-INF/services/dev.irreduce.reducer.Plugin}, and each has a public constructor without
 * arguments.
 */
public interface Plugin {
  /** More kinds of edit. */
  default List<Pass> passes() {
    return List.of();
  }

  /** Listeners for every reduction. */
  default List<Listener> listeners() {
    return List.of();
  }

  /** The known facts with the plugin's own added. */
  default Facts facts(Facts known) {
    return known;
  }

  /**
   * What more ops mean to the interpreter, as for {@link Interpreter#withOps}.
   *
   * @since 0.2.0
   */
  default Map<String, OpMeaning> meanings() {
    return Map.of();
  }

  /**
   * The oracle that {@code --plugin-oracle} names, with the {@code --oracle-arg} values; empty if
   * the plugin has none of that name.
   */
  default Optional<Oracle> oracle(String name, List<String> arguments) {
    return Optional.empty();
  }

  /**
   * The plugins that a class loader sees, through {@link ServiceLoader}.
   *
   * @throws InputException if one cannot be loaded
   */
  static List<Plugin> load(ClassLoader loader) {
    return Plugins.load(loader);
  }

  /**
   * The plugins in a jar, or in a folder of classes.
   *
   * @throws InputException if it has none, or one cannot be loaded
   */
  static List<Plugin> load(Path jar) {
    return Plugins.load(jar);
  }
}
