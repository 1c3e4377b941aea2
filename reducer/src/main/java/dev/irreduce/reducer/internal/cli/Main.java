package dev.irreduce.reducer.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;

/** The {@code reduce} command. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true);
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    int status = Interruption.run(() -> run(List.of(arguments), Console.ofProcess(out, err)));
    out.flush();
    err.flush();
    Interruption.exit(status);
  }

  /**
   * Reading a command's options takes time, so there are only the subcommands that may be wanted.
   */
  static CommandLine commands(Arguments arguments, Console console) {
    Map<String, Supplier<Object>> all = new LinkedHashMap<>();
    all.put("resume", () -> new ResumeCommand(console));
    all.put("verify", () -> new VerifyCommand(console));
    all.put("report", () -> new ReportCommand(console));
    all.put("pipeline", () -> new PipelineCommand(console, new Request(arguments, Path.of(""))));
    all.put("dump", () -> new DumpCommand(console));
    all.put("passes", () -> new PassesCommand(console));
    all.put("ablate", () -> new AblateCommand(console, arguments));
    all.put("diff", () -> new DiffCommand(console));
    all.put("inspect", () -> new InspectCommand(console, arguments));
    all.put("check", () -> new CheckCommand(console));
    List<String> words = List.of(arguments.options());
    boolean helps = words.contains("--help") || words.contains("-h");
    CommandLine line =
        new CommandLine(new ReduceCommand(console, new Request(arguments, Path.of(""))));
    all.forEach(
        (name, command) -> {
          if (words.indexOf(name) == 0 || (helps && !all.containsKey(words.get(0)))) {
            line.addSubcommand(name, command.get());
          }
        });
    return Converters.register(line);
  }

  /** Runs one command line and returns its exit code. */
  static int run(List<String> arguments, Console console) {
    Arguments split = new Arguments(arguments);
    CommandLine line =
        commands(split, console)
            .setOut(console.out())
            .setErr(console.err())
            .setExecutionStrategy(
                parsed -> {
                  UsageHints.refuseLongOptionsWithOneDash(parsed);
                  return new CommandLine.RunLast().execute(parsed);
                })
            .setParameterExceptionHandler(
                (problem, ignored) -> {
                  console
                      .err()
                      .println(
                          "reduce: " + problem.getMessage() + "\n" + UsageHints.advice(problem));
                  return problem.getCommandLine().getCommand() instanceof DiffCommand
                      ? DiffCommand.BLOCKED
                      : ExitCodes.BAD_INPUT;
                })
            .setExecutionExceptionHandler(
                (problem, command, parsed) -> {
                  int status = ExitCodes.report(problem, console.err());
                  // The codes for a failure and for bad input are verdicts there.
                  return command.getCommand() instanceof DiffCommand
                          && status != ExitCodes.INTERRUPTED
                      ? DiffCommand.BLOCKED
                      : status;
                });
    try {
      return line.execute(split.options());
    } catch (OutOfMemoryError e) {
      console
          .err()
          .println(
              "reduce: out of memory; allow more with, for example, REDUCE_JAVA_OPTIONS=-Xmx16g");
      return ExitCodes.FAILED;
    } catch (LinkageError brokenPlugin) {
      return ExitCodes.report(brokenPlugin, console.err());
    }
  }
}
