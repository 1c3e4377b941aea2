package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.model.Program;
import java.util.List;

/**
 * A candidate and the reasons for it.
 *
 * @param pass what proposed it
 * @param edits the hypothesis of each edit in it
 * @param tag the weakest of those edits' tags
 * @param command the test's new words, or none if it stays as it is
 */
public record Proposal(
    Program program, String pass, List<String> edits, Tag tag, List<String> command) {
  public Proposal(Program program, String pass, List<String> edits, Tag tag) {
    this(program, pass, edits, tag, List.of());
  }

  /** The edits in one line. */
  public String hypothesis() {
    List<String> distinct = edits.stream().distinct().toList();
    return distinct.size() <= 2
        ? String.join("; ", distinct)
        : distinct.get(0) + ", and " + (distinct.size() - 1) + " more";
  }
}
