package dev.irreduce.reducer.internal.run;

import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.Plugin;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Predicate;

/** Loads plugins, and finds the jar that a plugin came from. */
public final class Plugins {
  private Plugins() {}

  public static List<Plugin> load(ClassLoader loader) {
    return load(loader, type -> true, "");
  }

  /** The loader stays open, as a plugin may load more classes for as long as it is used. */
  public static List<Plugin> load(Path jar) {
    InputErrors.require(Files.exists(jar), jar + ": no such file");
    ClassLoader loader;
    try {
      loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, Plugin.class.getClassLoader());
    } catch (MalformedURLException e) {
      throw new InputException(e);
    }
    List<Plugin> found = load(loader, type -> loader.equals(type.getClassLoader()), jar + ": ");
    InputErrors.require(
        !found.isEmpty(),
        jar + ": is no plugin, as it has no META-INF/services/" + Plugin.class.getName());
    return found;
  }

  static Optional<Path> jarOf(Plugin plugin) {
    return Optional.ofNullable(plugin.getClass().getProtectionDomain().getCodeSource())
        .map(source -> URI.create(source.getLocation().toString()))
        .filter(place -> "file".equals(place.getScheme()))
        .map(Path::of);
  }

  private static List<Plugin> load(ClassLoader loader, Predicate<Class<?>> wanted, String place) {
    try {
      return ServiceLoader.load(Plugin.class, loader).stream()
          .filter(provider -> wanted.test(provider.type()))
          .map(ServiceLoader.Provider::get)
          .toList();
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new InputException(
          place
              + "a plugin cannot be loaded: "
              + e.getMessage()
              + (e.getCause() == null ? "" : ": " + e.getCause()));
    }
  }
}
