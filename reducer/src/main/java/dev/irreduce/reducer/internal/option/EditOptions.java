package dev.irreduce.reducer.internal.option;

import dev.irreduce.reducer.Reducer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that steer the search. */
public final class EditOptions {
  @Option(names = "--list-edits", description = "List the kinds of edit and exit.")
  public boolean list;

  @Option(
      names = "--only-edits",
      paramLabel = "NAME",
      split = ",",
      description = "Use only these kinds of edit.")
  List<String> only = new ArrayList<>();

  @Option(
      names = "--skip-edits",
      paramLabel = "NAME",
      split = ",",
      description = "Never use these kinds of edit.")
  List<String> skipped = new ArrayList<>();

  @Option(
      names = "--keep",
      paramLabel = "PATTERN",
      description = "Keep every op whose text matches this regular expression. May be repeated.")
  List<Pattern> keep = new ArrayList<>();

  @Option(
      names = "--keep-signature",
      description = "Keep the names, arguments and results of public functions.")
  boolean keepSignature;

  @Option(
      names = "--opt",
      paramLabel = "TOOL",
      description =
          "An opt tool that reads the input, or 'triton', for exact types and clean-ups (default: a"
              + " COMMAND that starts with *-opt).")
  @Nullable String opt;

  @Option(names = "--no-opt", description = "Use no opt tool, even if the test starts with one.")
  boolean noOpt;

  @Option(
      names = "--min-rate",
      paramLabel = "SHARE",
      description =
          "Reject a step if a flaky failure then shows less than this share as often (default:"
              + " 0.33).")
  @Nullable Double leastRate;

  /** A path to the opt tool is read against the folder. */
  public Reducer applyTo(Reducer plain, Path directory) {
    Reducer reducer =
        (noOpt ? plain.withNoOpt() : plain)
            .withOnlyEdits(only)
            .withSkippedEdits(skipped)
            .withKeep(keep)
            .withKeepSignature(keepSignature);
    if (opt != null) {
      reducer =
          reducer.withOpt(
              opt.contains("/") ? directory.resolve(opt).toAbsolutePath().toString() : opt);
    }
    return leastRate == null ? reducer : reducer.withMinRate(leastRate);
  }
}
