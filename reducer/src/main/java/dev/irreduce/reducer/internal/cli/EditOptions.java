package dev.irreduce.reducer.internal.cli;

import dev.irreduce.oracles.OptTool;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.TestCommand;
import dev.irreduce.oracles.Workbench;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.internal.search.PipelineTool;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.SearchOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that steer the search. */
final class EditOptions {
  @Option(names = "--list-edits", description = "List the kinds of edit and exit.")
  boolean list;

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

  @Option(names = "--no-opt", description = "Use no such tool.")
  boolean noOpt;

  @Option(
      names = "--min-rate",
      paramLabel = "SHARE",
      description =
          "Keep a step that makes a flaky failure rarer only above this share of its rate (default:"
              + " ${DEFAULT-VALUE}).")
  double leastRate = SearchOptions.DEFAULT_LEAST_RATE;

  void validate(Program input) {
    Failure.require(leastRate >= 0 && leastRate <= 1, "--min-rate must be from 0 to 1");
    Set<String> known = Search.edits().keySet();
    Stream.concat(only.stream(), skipped.stream())
        .filter(name -> !known.contains(name))
        .findFirst()
        .ifPresent(
            name -> {
              throw Failure.badInput("no edit is called '" + name + "'; see --list-edits");
            });
    for (Pattern pattern : keep) {
      if (input.ops().stream().noneMatch(op -> SearchOptions.matches(pattern, op))) {
        throw Failure.badInput(
            "--keep '" + pattern + "' matches no op in " + input.source().name());
      }
    }
    Failure.require(opt == null || !noOpt, "give either --opt or --no-opt, not both");
  }

  /** A launcher passes the original arguments whatever the kernel declares, so then they stay. */
  SearchOptions options(
      TestCommand test,
      Workbench bench,
      boolean launched,
      Path directory,
      Optional<PipelineTool> pipeline) {

    try {
      return new SearchOptions(
          name -> (only.isEmpty() || only.contains(name)) && !skipped.contains(name),
          keep,
          keepSignature || launched,
          opt != null
              ? Optional.of(
                  OptTool.named(
                      opt.contains("/") ? directory.resolve(opt).toAbsolutePath().toString() : opt,
                      bench))
              : OptTool.of(test, bench).filter(tool -> !noOpt),
          pipeline,
          leastRate);
    } catch (OracleException missing) {
      throw Failure.badInput("--opt " + missing.getMessage());
    }
  }
}
