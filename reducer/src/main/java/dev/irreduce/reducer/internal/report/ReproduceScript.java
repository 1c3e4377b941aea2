package dev.irreduce.reducer.internal.report;

import static dev.irreduce.oracles.internal.process.ShellWords.quote;

import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.reducer.internal.document.Templates;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.evidence.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes {@code reproduce.sh}, which calls the test on the best step as {@code reduce} does. */
final class ReproduceScript {
  /** These variables describe the machine or the user, so the script does not set them. */
  private static final Pattern LOCAL = Pattern.compile("PATH|LANG|LC_ALL|\\w+_VISIBLE_DEVICES");

  private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

  private ReproduceScript() {}

  static String of(ReportData data) throws IOException {
    RunHeader header = data.run.header();
    RunHeader.Test test = data.run.test();
    Step best = data.run.best();
    List<String> words = words(test.words());
    int program = test.words().indexOf(test.program().toString());
    if (program >= 0) {
      words.set(program, "\"$program\"");
    }
    String command = String.join(" ", words);
    String reference =
        test.reference().isEmpty() ? "" : String.join(" ", words(ShellCommand.ofReference(test)));

    List<String> controls =
        test.controls().stream()
            .filter(control -> !control.words().isEmpty())
            .map(control -> String.join(" ", words(control.words())))
            .toList();
    boolean neededFiles = data.inputRuns.neededFiles();
    Map<String, Object> values = new HashMap<>();
    values.put("controls", controls);
    values.put(
        "twin",
        data.conclusion.flatMap(Conclusion::twin).isPresent()
            ? quote(Conclusion.passingFile(header))
            : "");
    values.put("neededFiles", neededFiles);
    values.put("command", command);
    values.put("reference", reference);
    values.put("expected", data.expectedOutput.map(ShellWords::quote).orElse(""));
    values.put("needsQuoted", (command + reference + controls).contains("$quoted"));
    values.put("program", program < 0 ? "" : quote(test.program().toString()));
    values.put("hasCopy", holdsScript(data.run));
    values.put("step", quote(best.file()));
    values.put("name", quote(header.input().name()));
    values.put("tag", best.chainTag().label());
    values.put(
        "origin", neededFiles || !controls.isEmpty() ? quote(header.directory().toString()) : "");
    values.put("variables", variables(header.environment()));
    values.put(
        "expectationFile", best.expectation().isEmpty() ? "" : quote(best.expectationFile()));
    values.put("noExpectation", quote(Submission.NO_EXPECTATION));
    return Templates.fill(ReproduceScript.class, "reproduce.sh.mustache", values);
  }

  private static List<String> words(List<String> words) {
    return ShellCommand.of(words, ShellWords::quote, "\"$candidate\"", "\"$quoted\"");
  }

  private static List<Map<String, String>> variables(Map<String, String> environment) {
    List<Map<String, String>> variables = new ArrayList<>();
    environment.forEach(
        (name, value) -> {
          if (NAME.matcher(name).matches() && !LOCAL.matcher(name).matches()) {
            variables.add(
                Map.of("variable", name, "ifSet", "${" + name + "+set}", "value", quote(value)));
          }
        });
    return variables;
  }

  /** Whether the folder's copy of the test is a script. A binary may not run on another machine. */
  private static boolean holdsScript(Run run) throws IOException {
    String start = ReportData.start(run.folder().resolve(Run.ORACLE), 512);
    return !start.isEmpty() && start.indexOf('\0') < 0;
  }
}
