package dev.irreduce.reducer.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.TritonHarness;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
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
    // What follows "--" is the user's command, which picocli must not interpret.
    int split = arguments.indexOf("--");
    boolean hasCommand = split >= 0 && !arguments.get(0).equals("check");
    CommandLine line =
        new CommandLine(
                new ReduceCommand(
                    console,
                    arguments,
                    hasCommand ? arguments.subList(split + 1, arguments.size()) : null))
            .addSubcommand(new CheckCommand(console))
            .setOut(console.out())
            .setErr(console.err())
            .setExpandAtFiles(false)
            .registerConverter(Duration.class, Converters::duration)
            .registerConverter(Pattern.class, Converters::pattern)
            .registerConverter(
                Interesting.class, text -> Converters.choice(Interesting.class, text))
            .registerConverter(Signal.class, text -> Converters.choice(Signal.class, text))
            .registerConverter(Tag.class, text -> Converters.choice(Tag.class, text))
            .registerConverter(
                TritonHarness.Mechanism.class,
                text -> Converters.choice(TritonHarness.Mechanism.class, text))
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
                  return Failure.BAD_INPUT;
                })
            .setExecutionExceptionHandler(
                (problem, command, parsed) -> Failure.report(problem, console.err()));
    try {
      return line.execute(
          (hasCommand ? arguments.subList(0, split) : arguments).toArray(String[]::new));
    } catch (OutOfMemoryError e) {
      console
          .err()
          .println(
              "reduce: out of memory; allow more with, for example, REDUCE_JAVA_OPTIONS=-Xmx16g");
      return Failure.FAILED;
    }
  }
}
