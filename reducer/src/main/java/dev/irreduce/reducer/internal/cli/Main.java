package dev.irreduce.reducer.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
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

  /** Runs one command line and returns its exit code. */
  static int run(List<String> arguments, Console console) {
    Arguments split = new Arguments(arguments);
    CommandLine line =
        Converters.register(
                new CommandLine(new ReduceCommand(console, new Request(split, Path.of(""))))
                    .addSubcommand(new ResumeCommand(console))
                    .addSubcommand(new VerifyCommand(console))
                    .addSubcommand(new ReportCommand(console))
                    .addSubcommand(new PipelineCommand(console, new Request(split, Path.of(""))))
                    .addSubcommand(new DumpCommand(console))
                    .addSubcommand(new PassesCommand(console))
                    .addSubcommand(new AblateCommand(console, split))
                    .addSubcommand(new DiffCommand(console))
                    .addSubcommand(new InspectCommand(console, split))
                    .addSubcommand(new CheckCommand(console)))
            .setOut(console.out())
            .setErr(console.err())
            .setParameterExceptionHandler(
                (problem, ignored) -> {
                  console
                      .err()
                      .println(
                          "reduce: "
                              + problem.getMessage()
                              + "\nSee '"
                              + problem.getCommandLine().getCommandSpec().qualifiedName()
                              + " --help'.");
                  return problem.getCommandLine().getCommand() instanceof DiffCommand
                      ? DiffCommand.BLOCKED
                      : Failure.BAD_INPUT;
                })
            .setExecutionExceptionHandler(
                (problem, command, parsed) -> {
                  int status = Failure.report(problem, console.err());
                  // The codes for a failure and for bad input are verdicts there.
                  return command.getCommand() instanceof DiffCommand
                          && status != Failure.INTERRUPTED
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
      return Failure.FAILED;
    }
  }
}
