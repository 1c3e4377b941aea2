package dev.irreduce.oracles.internal.oracle;

import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.Programs;

/** Explains why a test does not show a failure, and what would most likely fix that. */
final class Advice {
  private Advice() {}

  static String on(Calibration.Trial trial, OracleSettings settings) {
    Execution first = trial.first();
    Execution empty = trial.empty();
    String problem = "the input does not show the failure";
    String fix;
    if (first.couldNotRun()) {
      problem = "the test could not run, which says nothing about the input";
      fix =
          Programs.hasWindowsLineEndings(trial.runner().call().command().program())
              ? "The script has Windows line endings; convert it to LF."
              : "Install what it names, or give its full path.";
    } else if (empty == null) {
      fix = forExplicitRule(first, settings);
    } else if (trial.looksLike(empty) && trial.looksLike(trial.nonsense())) {
      problem = "the test treats the input, an empty module and a syntax error alike";
      fix =
          first.ending() == Execution.Ending.TIMED_OUT
              ? "Everything times out; raise --timeout."
              : "It may ignore the candidate: have it read \"$1\", standard input, or "
                  + trial.runner().sandbox().fileName()
                  + " in its working folder, not a fixed path."
                  + (first.status() == 0
                      ? " Or it does not find the failure; try it by hand, and pass any arguments"
                          + " that it needs with --oracle-arg."
                      : " Or it fails for a reason of its own, or never finds the failure; see its"
                          + " output.");
    } else if (trial.looksLike(trial.nonsense())) {
      problem = "the test treats the input as it treats a syntax error";
      fix =
          "Let the compiler's messages reach stdout or stderr, or say what to look for with --match"
              + " or --interesting.";
    } else {
      problem =
          first.status() == 0
              ? "the input runs clean, just as an empty module does"
              : "the test treats the input as it treats an empty module";
      fix =
          "Check the command and the file. If the failure is a wrong result, add --reference; if it"
              + " is only in the output, add --match.";
    }
    boolean privileged = first.output().contains("sudo");
    return problem
        + ".\n"
        + first.transcript()
        + "\n"
        + fix
        + (privileged ? " A test that uses sudo needs --no-namespace." : "");
  }

  private static String forExplicitRule(Execution first, OracleSettings settings) {
    if (first.ending() != Execution.Ending.EXITED) {
      return "It hit the limit. Raise it, or for a hang leave out --interesting and --match.";
    }
    if (settings.criteria().match() != null
        && !settings.criteria().match().matcher(first.output()).find()) {
      return "Nothing in the output matches '" + settings.criteria().match() + "'.";
    }
    return "If that is the failure, use --interesting "
        + (first.status() == 0 ? "exit-zero" : "exit-nonzero")
        + ", or leave the option out.";
  }
}
