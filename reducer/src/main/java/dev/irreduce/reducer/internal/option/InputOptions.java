package dev.irreduce.reducer.internal.option;

import dev.irreduce.reducer.Loader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a file. */
public final class InputOptions {
  @Option(
      names = "--as-is",
      description = "Take the file byte for byte: convert nothing and skip no log lines.")
  boolean asIs;

  /** Applies these options, and the opt tool that prints bytecode if one is named. */
  public Loader applyTo(Loader loader, @Nullable String opt) {
    return (opt == null ? loader : loader.withOpt(opt)).withAsIs(asIs);
  }
}
