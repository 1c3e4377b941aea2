package dev.irreduce.reducer.internal.cli;

import dev.irreduce.reducer.internal.option.Converters;
import dev.irreduce.reducer.internal.option.UsageHints;
import dev.irreduce.reducer.internal.startup.Rehearsal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** The {@code reduce} command. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    Rehearsal.start();
    System.exit(StopSignals.interrupting(() -> run(List.of(arguments), Console.ofProcess())));
  }

  /**
   * Builds the main command. Of the others it adds only the one that is named, or all of them for
   * the help, because picocli takes time to read a command's options.
   */
  static CommandLine commands(Arguments arguments, Console console) {
    Map<String, Supplier<Object>> all = new LinkedHashMap<>();
    all.put("resume", () -> new ResumeCommand(console));
    all.put("verify", () -> new VerifyCommand(console));
    all.put("explain", () -> new ExplainCommand(console));
    all.put("report", () -> new ReportCommand(console));
    all.put("pipeline", () -> new PipelineCommand(console, new Request(arguments, Path.of(""))));
    all.put("triage", () -> new TriageCommand(console, new Request(arguments, Path.of(""))));
    all.put("dump", () -> new DumpCommand(console));
    all.put("passes", () -> new PassesCommand(console));
    all.put("ablate", () -> new AblateCommand(console, arguments));
    all.put("diff", () -> new DiffCommand(console));
    all.put("inspect", () -> new InspectCommand(console, arguments));
    all.put("check", () -> new CheckCommand(console));
    all.put("learn", () -> new LearnCommand(console));
    all.put("eval", () -> new EvalCommand(console));
    List<String> words = List.of(arguments.options());
    boolean helps = words.contains("--help") || words.contains(Usage.ALL);
    CommandLine line =
        new CommandLine(new ReduceCommand(console, new Request(arguments, Path.of(""))));
    all.forEach(
        (name, command) -> {
          if (words.indexOf(name) == 0 || (helps && !all.containsKey(words.get(0)))) {
            line.addSubcommand(name, command.get());
          }
        });
    Usage.addOptions(line.getCommandSpec());
    line.getSubcommands().values().forEach(command -> Usage.addOptions(command.getCommandSpec()));
    return Converters.register(line);
  }

  /** Runs one command line and returns its exit code. */
  static int run(List<String> arguments, Console console) {
    Arguments split = new Arguments(arguments);
    CommandLine line =
        commands(split, console)
            .setOut(console.out())
            .setErr(console.err())
            .setExecutionStrategy(parsed -> execute(parsed, console))
            .setParameterExceptionHandler(
                (problem, ignored) -> {
                  console.note(problem.getMessage() + "\n" + UsageHints.advice(problem));
                  return errorStatus(problem.getCommandLine(), ExitCodes.BAD_INPUT);
                })
            .setExecutionExceptionHandler(
                (problem, command, parsed) ->
                    errorStatus(command, ExitCodes.report(problem, console.err())));
    try {
      int status = line.execute(split.options());
      if (!console.hasLostOutput()) {
        return status;
      }
      console.note("cannot write to standard output; is the disk full?");
      return errorStatus(named(line), status == 0 ? ExitCodes.FAILED : status);
    } catch (OutOfMemoryError e) {
      console.note("out of memory; allow more with, for example, REDUCE_JAVA_OPTIONS=-Xmx16g");
      return errorStatus(named(line), ExitCodes.FAILED);
    } catch (LinkageError | StackOverflowError e) {
      return errorStatus(named(line), ExitCodes.report(e, console.err()));
    } finally {
      console.out().flush();
      console.err().flush();
    }
  }

  /** The subcommand that was run, or else the main command. */
  private static CommandLine named(CommandLine line) {
    ParseResult parsed = line.getParseResult();
    return parsed != null && parsed.hasSubcommand()
        ? parsed.subcommand().commandSpec().commandLine()
        : line;
  }

  private static int execute(ParseResult parsed, Console console) {
    for (CommandLine command : parsed.asCommandLineList()) {
      if (command.isUsageHelpRequested()) {
        CommandSpec spec = command.getCommandSpec();
        boolean all = parsed.originalArgs().contains(Usage.ALL);
        console.out().print(all ? Usage.full(spec) : Usage.brief(spec));
        return 0;
      }
      UsageHints.refuseLongOptionsWithOneDash(command);
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  /** The exit codes 1 and 2 are verdicts of {@code reduce diff}, so its errors have their own. */
  private static int errorStatus(CommandLine command, int usual) {
    return command.getCommand() instanceof DiffCommand && usual != ExitCodes.INTERRUPTED
        ? DiffCommand.BLOCKED
        : usual;
  }
}
