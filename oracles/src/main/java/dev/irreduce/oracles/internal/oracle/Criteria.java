package dev.irreduce.oracles.internal.oracle;

import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.Tag;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about the failure. Calibration finds out whatever is left open.
 *
 * @param interesting how the exit status shows the failure
 * @param match text that the output must contain
 * @param signal the kind of failure that the input must show
 * @param tags the edits that the test can judge, instead of those that suit the signal
 */
public record Criteria(
    Interesting interesting,
    @Nullable Pattern match,
    @Nullable Signal signal,
    @Nullable Set<Tag> tags) {
  public static final Criteria AUTO = new Criteria(Interesting.AUTO, null, null, null);

  /** Sorts the tags, so that equal settings are stored alike. */
  public Criteria {
    tags = tags == null ? null : Collections.unmodifiableSet(new TreeSet<>(tags));
  }

  /** Whether the user has given the whole rule, so that no signature is pinned. */
  public boolean spellsOutRule() {
    return interesting != Interesting.AUTO || match != null;
  }
}
