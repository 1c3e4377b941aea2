package dev.irreduce.reducer.internal.run;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.Listener;
import dev.irreduce.reducer.Plugin;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.input.Loading;
import dev.irreduce.reducer.internal.io.Copyable;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.SearchOptions;
import dev.irreduce.reducer.internal.stage.Requirements;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a user has said about a reduction. The oracle is either in this process or a process of its
 * own.
 */
public final class Settings extends Copyable<Settings> {
  public @Nullable Oracle oracle;
  public @Nullable TestSettings test;
  public Loading loading = Loading.STANDARD;
  public List<Plugin> plugins = List.of();
  public List<Pass> passes = List.of();
  public List<Listener> listeners = List.of();
  public @Nullable Consumer<String> events;
  public List<String> only = List.of();
  public List<String> skipped = List.of();
  public List<Pattern> keep = List.of();
  public boolean keepSignature;
  public @Nullable String opt;

  /** Whether an opt tool that the test starts with serves as a helper. */
  public boolean findsOpt = true;

  public double leastRate = SearchOptions.DEFAULT_LEAST_RATE;
  public int jobs = 1;
  public int maxCalls = Integer.MAX_VALUE;
  public @Nullable Duration maxTime;
  public @Nullable Duration retryFor;
  public long maxDisk = 2L << 30;
  public @Nullable Path output;
  public @Nullable Path evidence;
  public boolean defaultFiles;

  /** The command line of {@code reduce} that these settings stand for, if any. */
  public List<String> arguments = List.of();

  /** The part of that which decides the result. */
  public String options = "";

  /** The name and description of every kind of edit, the user's first. */
  public Map<String, String> edits() {
    Map<String, String> edits = new LinkedHashMap<>();
    passes.forEach(pass -> edits.put(pass.name(), pass.description()));
    edits.putAll(Search.edits());
    return edits;
  }

  /** Refuses what is wrong whatever the input is. */
  void validate() {
    Set<String> known = edits().keySet();
    Stream.concat(only.stream(), skipped.stream())
        .forEach(
            name ->
                InputErrors.require(
                    known.contains(name), "no edit is called '" + name + "'; see --list-edits"));
    InputErrors.require(opt == null || findsOpt, "give either --opt or --no-opt, not both");
    if (test != null) {
      test.validate();
    }
  }

  boolean tests(TestSettings.Kind kind) {
    return test != null && test.kind == kind;
  }

  /** A launcher passes the original arguments whatever the kernel declares, so then they stay. */
  SearchOptions forTheSearch(Program input, OracleProvider rig) {
    for (Pattern pattern : keep) {
      InputErrors.require(
          input.ops().stream().anyMatch(op -> Requirements.matches(pattern, op)),
          "--keep '" + pattern + "' matches no op in " + input.source().name());
    }
    return new SearchOptions(
        name -> (only.isEmpty() || only.contains(name)) && !skipped.contains(name),
        keep,
        keepSignature || tests(TestSettings.Kind.TRITON_HARNESS),
        rig.opt(),
        rig.pipeline(),
        leastRate,
        passes);
  }

  /** The tool that the user named, if any. */
  Optional<OptTool> namedOpt(Sandbox bench) {
    try {
      return opt == null ? Optional.empty() : Optional.of(OptTool.named(opt, bench));
    } catch (OracleException missing) {
      throw new InputException("--opt " + missing.getMessage());
    }
  }
}
