package dev.irreduce.reducer.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.process.Programs;
import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Writes {@code test.mlir}: the reproducer, and its variants that fail too, as a lit test that
 * fails until the bug is fixed.
 */
final class LitTest {

  /** What a RUN line cannot hold, however it is quoted. */
  private static final Pattern UNSPELLABLE = Pattern.compile("[\\p{Cc}&&[^\t]]|%\\(line");

  /** What Java's patterns have and {@code grep -E} lacks. */
  private static final Pattern PERL_ONLY =
      Pattern.compile("\\\\\\w|\\(\\?|[*+?}][?+]|\\[[^]]*\\\\");

  private static final String SPLIT = "-split-input-file";

  private static final long LEAST_HANG_SECONDS = 10;

  private LitTest() {}

  /** The commands of the RUN lines, and a comment for the reader. */
  private record Check(List<String> commands, String remark) {}

  /** Empty unless the command is an opt tool, and RUN lines can tell the failure from a fix. */
  static Optional<byte[]> of(ReportData data) {
    RunHeader.Test test = data.run.test();
    String tool = String.valueOf(test.program().getFileName());
    int program = test.words().indexOf(test.program().toString());
    if (program < 0 || !Programs.isOptTool(Path.of(tool)) || data.result.isEmpty()) {
      return Optional.empty();
    }
    // Before the tool may stand VAR=value words, which are kept, and an interpreter, which is not.
    List<String> words = new ArrayList<>();
    for (String word : test.words().subList(0, program)) {
      if (word.contains("=")) {
        words.addAll(words.isEmpty() ? List.of("env", word) : List.of(word));
      }
    }
    words.add(tool);
    // A reference may be any command, which could not split the file.
    Map<String, byte[]> variants = test.reference().isEmpty() ? data.failingVariants : Map.of();
    if (!variants.isEmpty() && test.words().stream().noneMatch(word -> word.contains(SPLIT))) {
      words.add("-" + SPLIT);
    }
    words.addAll(test.words().subList(program + 1, test.words().size()));
    Optional<Check> check = check(data.run, line(words));
    if (check.isEmpty() || UNSPELLABLE.matcher(String.join(" ", check.get().commands())).find()) {
      return Optional.empty();
    }
    StringBuilder head = new StringBuilder();
    for (String command : check.get().commands()) {
      head.append("// RUN: ").append(command).append('\n');
    }
    // lit reads no further, so directives that the IR or the signature holds have no effect.
    head.append("// END.\n\n// Fails with ");
    head.append(Text.clip(Text.oneLine(data.run.best().outcome().signature()), 200));
    head.append("\n// ").append(check.get().remark()).append("\n\n");
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.writeBytes(head.toString().getBytes(UTF_8));
    file.writeBytes(data.result.get());
    variants.forEach(
        (change, text) -> {
          String comment = Text.oneLine(change).replace(Program.CHUNK_SEPARATOR, "");
          file.writeBytes(
              ("\n" + Program.CHUNK_SEPARATOR + "\n\n// " + comment + "\n").getBytes(UTF_8));
          file.writeBytes(text);
        });
    return Optional.of(file.toByteArray());
  }

  private static Optional<Check> check(Run run, String command) {
    RunHeader.Test test = run.test();
    Outcome failure = run.best().outcome();
    if (!test.reference().isEmpty()) {
      return Optional.of(
          new Check(
              List.of(
                  command + " < %s > %t.got",
                  line(ShellCommand.ofReference(test)) + " < %s > %t.wanted",
                  "diff %t.wanted %t.got"),
              "The outputs are compared exactly, with no tolerance."));
    }
    if (failure.exitStatus().isEmpty()) {
      long seconds = Math.max(LEAST_HANG_SECONDS, failure.time().toSeconds());
      return failure.signature().startsWith(Signal.HANG.label())
          ? Optional.of(
              new Check(
                  List.of("timeout " + seconds + " " + command),
                  "Once the tool ends, check its output in place of the time limit."))
          : Optional.empty();
    }
    if (failure.exitStatus().getAsInt() != 0) {
      return Optional.of(
          new Check(
              List.of(command),
              "If the fix is to reject this IR, add -verify-diagnostics and the error to expect."));
    }
    return run.header()
        .match()
        .map(
            pattern ->
                new Check(
                    List.of(
                        command + " > %t 2>&1",
                        String.format(
                            "not grep %s -e %s %%t",
                            PERL_ONLY.matcher(pattern).find() ? "-Pz" : "-E", quote(pattern))),
                    "The output must not match the pattern."));
  }

  private static String line(List<String> words) {
    return String.join(" ", ShellCommand.of(words, LitTest::quote, "%s", "%s"));
  }

  private static String quote(String word) {
    return ShellWords.quote(word).replace("%", "%%");
  }
}
