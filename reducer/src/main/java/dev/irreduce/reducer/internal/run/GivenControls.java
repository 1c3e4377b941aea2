package dev.irreduce.reducer.internal.run;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.oracle.ControlOracle;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.judge.Control;
import dev.irreduce.reducer.internal.spec.TestSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The controls that the user gave: the commands of {@code --must-pass}, and Java code. */
final class GivenControls {
  private final Job job;
  private final OracleProvider provider;

  /** By condition. */
  private final Map<String, TestCommand> commands = new LinkedHashMap<>();

  GivenControls(Job job, OracleProvider provider) {
    this.job = job;
    this.provider = provider;
    for (String line : job.spec.controls().mustPass()) {
      commands.put(
          "it is run with `" + line + "`",
          TestCommand.shell(line, provider.input().file(), job.spec.test().site().directory()));
    }
  }

  List<RunHeader.GivenControl> describe() {
    List<RunHeader.GivenControl> all = new ArrayList<>();
    commands.forEach(
        (condition, command) -> all.add(new RunHeader.GivenControl(condition, command.words())));
    job.parts
        .controls()
        .forEach(control -> all.add(new RunHeader.GivenControl(control.condition(), List.of())));
    return all;
  }

  /** The hashes of the scripts that the commands name, by path. */
  Map<String, String> scripts() throws IOException {
    return ResumeChecks.scriptsIn(
        job.spec.controls().mustPass(), job.spec.test().site().directory());
  }

  /**
   * Runs each on the input. Calls that the recording holds are not run again.
   *
   * @throws OracleException if one does not pass
   */
  List<Control> calibrate(Program program, Recording recording)
      throws OracleException, InterruptedException {
    Submission input =
        new Submission(
            program.source().bytes(), Tag.PRESERVE, Submission.NO_EXPECTATION, true, List.of());
    TestSpec test = job.spec.test();
    OracleSettings settings = OracleSettings.of(test.criteria(), test.limits(), job.notices::note);
    List<Control> controls = new ArrayList<>();
    for (Map.Entry<String, TestCommand> command : commands.entrySet()) {
      controls.add(
          Control.of(
              command.getKey(),
              ControlOracle.calibrate(
                  provider.sandbox().recordedIn(recording), command.getValue(), input, settings)));
    }
    recording.stop();
    for (Control control : job.parts.controls()) {
      Outcome outcome = control.oracle().judge(input);
      if (!Control.passed(outcome)) {
        throw new OracleException(
            "the input does not pass if "
                + control.condition()
                + ": the control's verdict is "
                + Text.label(outcome.verdict())
                + " ("
                + outcome.signature()
                + ")");
      }
      controls.add(control);
    }
    return controls;
  }
}
