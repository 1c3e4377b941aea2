package dev.irreduce.reducer.internal.inspect;

import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Asks ptxas for the registers and spills of PTX. */
public final class Assembler {
  static final List<String> FACTS = List.of("registers", "spills", "spill_stores", "spill_loads");

  private static final Duration TIMEOUT = Duration.ofMinutes(10);
  private static final Pattern TARGET = Pattern.compile("(?m)^\\s*\\.target\\s+(sm_\\w+)");

  private final ToolRunner shell;
  private final Optional<Path> ptxas;

  /**
   * What ptxas said.
   *
   * @param reason why there are no facts; empty if there are
   */
  record Usage(Map<String, Long> facts, String reason) {}

  public Assembler(ToolRunner shell, Optional<Path> ptxas) {
    this.shell = shell;
    this.ptxas = ptxas;
  }

  Usage of(Ptx ptx) throws InterruptedException {
    Matcher target = TARGET.matcher(ptx.source().raw());
    if (ptxas.isEmpty() || !target.find()) {
      return new Usage(
          Map.of(),
          ptxas.isEmpty() ? "ptxas was not found; name it with --ptxas" : "the PTX has no .target");
    }
    ToolRunner.Result run =
        shell.runOn(
            List.of(
                ptxas.orElseThrow().toString(),
                "-v",
                "--gpu-name=" + target.group(1),
                TestCommand.PLACEHOLDER,
                "-o",
                "/dev/null"),
            ptx.source().bytes(),
            TIMEOUT);
    String said = run.stdout() + run.stderr();
    OptionalLong registers = numbers("Used (\\d+) registers", said).max();
    if (!run.succeeded() || registers.isEmpty()) {
      return new Usage(
          Map.of(), "ptxas failed: " + said.lines().findFirst().orElse("exit " + run.status()));
    }
    long stores = numbers("(\\d+) bytes spill stores", said).sum();
    long loads = numbers("(\\d+) bytes spill loads", said).sum();
    return new Usage(
        Map.of(
            "registers",
            registers.orElseThrow(),
            "spills",
            stores + loads,
            "spill_stores",
            stores,
            "spill_loads",
            loads),
        "");
  }

  private static LongStream numbers(String pattern, String text) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .mapToLong(match -> Long.parseLong(match.group(1)));
  }
}
