package dev.irreduce.reducer.internal.triage;

import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.Programs;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.pipeline.DumpLog;
import dev.irreduce.reducer.internal.spec.TestKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks an opt tool which pass fails, by having it announce each pass before it runs. */
final class PassDumps {
  private static final String ONE_THREAD = "--mlir-disable-threading";
  private static final Pattern ERROR = Pattern.compile("(?m)^(?:\\S.*: )?error: ");

  private static final Pattern MODULE = Pattern.compile("(?m)^\"?(builtin\\.)?module\\b");

  private PassDumps() {}

  static boolean isOptTool(TestKind kind) {
    return kind.commandLine()
        .filter(words -> Programs.isOptTool(Path.of(words.get(0))))
        .isPresent();
  }

  static TestCommand announcing(TestCommand test) {
    List<String> words = new ArrayList<>(test.words());
    for (String flag : List.of(ONE_THREAD, "--mlir-print-ir-before-all")) {
      if (!words.contains(flag) && !words.contains(flag.substring(1))) {
        words.add(flag);
      }
    }
    return TestCommand.exactly(words);
  }

  /** The pass that failed in a run of such a command; empty if none had begun, or none failed. */
  static String passIn(Execution run, Signal signal) {
    // After an error in one function, the passes go on with the others.
    Matcher error = ERROR.matcher(run.stderr());
    String before =
        signal == Signal.DIAGNOSTIC && error.find()
            ? run.stderr().substring(0, error.start())
            : run.stderr();
    DumpLog log = new DumpLog(Source.of("", before));
    String pass = "";
    for (DumpLog.Section section :
        run.status() == 0 ? List.<DumpLog.Section>of() : log.sections()) {
      String name =
          section.flag().isEmpty() ? section.pass() : section.flag().replaceFirst("\\{.*", "");
      // The inliner canonicalizes each function as a part of its own work.
      if (!pass.equals("inline")
          || !name.equals("canonicalize")
          || MODULE.matcher(log.ir(section).raw()).find()) {
        pass = name;
      }
    }
    return pass;
  }
}
