package dev.irreduce.reducer;

import dev.irreduce.parser.Program;
import java.util.List;

/**
 * Proposes one kind of edit. The search decides which to try and in what groups, and asks again
 * after each gain. It drops a candidate that is malformed or no simpler, so a pass cannot make a
 * run endless.
 *
 * <p>A pass keeps no state: for one program it always proposes the same. If it throws, that costs
 * its candidates and gives a warning.
 */
public interface Pass {
  /**
   * The name in options and evidence: letters, digits and hyphens, unlike that of any other edit.
   */
  String name();

  /** One line for {@code --list-edits}. */
  default String description() {
    return "";
  }

  /** Edits that each apply to the program as it is, the most promising first. */
  List<Edit> propose(Program program);

  /**
   * The same, with what the library knows about the program. The search calls only this method, so
   * a class that overrides it may return an empty list from {@link #propose(Program)}.
   *
   * @since 0.2.0
   */
  default List<Edit> propose(Program program, PassContext context) {
    return propose(program);
  }
}
