package dev.irreduce.reducer.internal.judge;

/**
 * What an answer is filed under.
 *
 * @param text the hash of the candidate
 * @param expectation the hash of what the candidate is expected to store, and of its command if
 *     that has changed
 * @param attempt counts from 0 when one candidate is deliberately run again
 */
public record Question(String text, String expectation, int attempt) {}
