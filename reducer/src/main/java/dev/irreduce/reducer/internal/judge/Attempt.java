package dev.irreduce.reducer.internal.judge;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;

/**
 * One call of the oracle, as the journal records it.
 *
 * @param call counted from 1
 * @param text with {@code expectation} and {@code attempt}, as in the call's {@link CacheKey}
 * @param ops the size of the candidate
 * @param kept whether the candidate became the best program
 */
public record Attempt(
    int call,
    String text,
    String expectation,
    int attempt,
    String pass,
    String hypothesis,
    Tag tag,
    int ops,
    int bytes,
    boolean kept,
    @JsonUnwrapped Outcome outcome)
    implements dev.irreduce.reducer.Attempt {
  boolean answers(CacheKey key) {
    return text.equals(key.text())
        && expectation.equals(key.expectation())
        && attempt == key.attempt();
  }
}
