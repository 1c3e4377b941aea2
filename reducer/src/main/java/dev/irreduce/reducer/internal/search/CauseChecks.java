package dev.irreduce.reducer.internal.search;

import dev.irreduce.reducer.internal.judge.Control;
import java.util.List;

/**
 * How a search makes sure that its result has the input's cause.
 *
 * @param given the user's controls, which are known to pass on the input
 * @param alternatives other ways to run the test. The first that passes on the input becomes a
 *     control
 * @param seeksTwin whether to look for a control, among the alternatives and then the twins
 * @param careful whether to refuse the edits that usually change the cause
 */
public record CauseChecks(
    List<Control> given, List<Control> alternatives, boolean seeksTwin, boolean careful) {
  public static final CauseChecks NONE = new CauseChecks(List.of(), List.of(), false, false);

  /** With the user's controls if there are any. Otherwise it is careful, and may look for one. */
  public static CauseChecks of(List<Control> given, List<Control> alternatives, boolean seeksTwin) {
    return new CauseChecks(given, alternatives, seeksTwin && given.isEmpty(), given.isEmpty());
  }
}
