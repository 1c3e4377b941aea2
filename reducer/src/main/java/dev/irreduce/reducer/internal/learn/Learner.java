package dev.irreduce.reducer.internal.learn;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.input.LoadSettings;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.opt.OptHelper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Writes a facts file of guesses about the ops of a program that its facts do not know. */
public final class Learner {
  /** Of a larger program, ops are sampled at even distances, so that learning stays cheap. */
  private static final int MOST_OPS = 20_000;

  /** An op with more tokens than this, not counting its regions, is slow to read and is skipped. */
  private static final int LONGEST_OP = 2_000;

  private static final Pattern NAME = Pattern.compile("\\w+\\.[\\w.$]+");

  private Learner() {}

  /** The program, with what it teaches about its own ops added to its facts. */
  public static Program taught(Program input) {
    return input.guessing(guessesAbout(input));
  }

  /** What a program teaches about its own ops, as a facts file. It is empty if all are known. */
  public static Source guessesAbout(Program input) {
    return Source.of("guesses", text(guesses(examplesIn(input), new Types(input))));
  }

  /** A facts file of the guesses about these files. The settings' opt tool is asked too. */
  public static String factsFile(List<Path> files, LoadSettings settings)
      throws IOException, InterruptedException {
    InputErrors.require(!files.isEmpty(), "name at least one file to learn from");
    try (Sandbox sandbox =
        Sandbox.open(SandboxOptions.local(SandboxOptions.temporary(), false), "input.mlir")) {
      String opt = settings.opt();
      OptTool tool = opt == null ? null : Triton.optTool(opt, sandbox);
      // Files may give one alias different meanings, so each is studied alone. For each op, the
      // file with the most examples of it decides.
      Map<String, Integer> mostSeen = new HashMap<>();
      List<Guess> all = new ArrayList<>();
      for (Path file : files) {
        Program program = settings.parse(Input.read(file));
        SortedMap<String, List<Op>> examples = examplesIn(program);
        List<Guess> found =
            tool == null
                ? guesses(examples, new Types(program))
                : guessesWith(tool, program, examples, settings.notes());
        examples.forEach(
            (name, ops) -> {
              if (ops.size() > mostSeen.getOrDefault(name, 0)) {
                mostSeen.put(name, ops.size());
                all.removeIf(guess -> guess.op().equals(name));
                found.stream().filter(guess -> guess.op().equals(name)).forEach(all::add);
              }
            });
      }
      return "# Guesses about ops that no facts describe. Remove 'guess' from each line that is"
          + " right.\n"
          + text(all);
    } catch (OracleException e) {
      throw new InputException("--opt " + e.getMessage());
    }
  }

  private static List<Guess> guessesWith(
      OptTool tool, Program program, Map<String, List<Op>> examples, Consumer<String> notes)
      throws InterruptedException {
    Optional<String> generic = tool.run(OptTool.Action.PRINT_GENERIC, program.source().bytes());
    if (generic.isEmpty()) {
      notes.accept(
          program.source().name() + ": " + tool.name() + " does not accept it, so it is not asked");
      return guesses(examples, new Types(program));
    }
    Types types = new Types(program, OptHelper.types(program, generic.orElseThrow()));
    List<Guess> guesses = guesses(examples, types);
    ToolGuesses.correct(guesses, examples, types, tool);
    return guesses;
  }

  private static List<Guess> guesses(Map<String, List<Op>> examples, Types types) {
    TypeGuesses typeGuesses = new TypeGuesses(examples, types);
    List<Guess> guesses = new ArrayList<>(typeGuesses.all());
    examples.forEach(
        (name, ops) -> {
          guesses.addAll(RoleGuesses.of(name, examples));
          guesses.addAll(StandInGuesses.of(name, ops, typeGuesses));
        });
    return guesses;
  }

  private static SortedMap<String, List<Op>> examplesIn(Program program) {
    SortedMap<String, List<Op>> examples = new TreeMap<>();
    int count = program.faults().isEmpty() ? program.ops().size() : 0;
    int stride = count / MOST_OPS + 1;
    // The offset keeps the sample from falling into step with functions of equal length.
    for (int start = 0; start < count; start += stride) {
      int offset = Math.floorMod(Integer.reverse(start) >> 8, stride);
      Op op = program.ops().get(Math.min(start + offset, count - 1));
      if (!op.facts().isKnown() && isShort(op)) {
        examples.computeIfAbsent(op.name(), name -> new ArrayList<>()).add(op);
      }
    }
    examples.keySet().removeIf(NAME.asMatchPredicate().negate());
    return examples;
  }

  static boolean isShort(Op op) {
    return op.body().size() - op.regions().stream().mapToInt(region -> region.range().size()).sum()
        <= LONGEST_OP;
  }

  private static String text(List<Guess> guesses) {
    StringBuilder text = new StringBuilder();
    String dialect = "";
    for (Guess guess : guesses.stream().sorted(Comparator.comparing(Guess::op)).toList()) {
      if (!guess.dialect().equals(dialect)) {
        dialect = guess.dialect();
        text.append("\ndialect ").append(dialect).append('\n');
      }
      text.append("# ").append(guess.source()).append("\nguess ");
      text.append(guess.statement()).append('\n');
    }
    return Source.decode(text.toString());
  }
}
