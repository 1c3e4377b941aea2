package dev.irreduce.reducer.internal.option;

import dev.irreduce.reducer.Reducer;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that say how the result's cause is checked. */
public final class ControlOptions {
  @Option(
      names = "--must-pass",
      paramLabel = "COMMAND",
      description =
          "A shell command that exits with 0 on the input and must do so on the result, such as a"
              + " fixed build. May be repeated.")
  List<String> mustPass = new ArrayList<>();

  @Option(
      names = "--no-twin",
      description =
          "Without --must-pass, do not look for a small change or another target that makes the"
              + " input pass.")
  boolean noTwin;

  public Reducer applyTo(Reducer plain) {
    Reducer reducer = noTwin ? plain.withNoTwin() : plain;
    for (String command : mustPass) {
      reducer = reducer.withMustPass(command);
    }
    return reducer;
  }
}
