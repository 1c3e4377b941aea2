package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;

/**
 * One oracle call.
 *
 * @param call counted from 1
 * @param ops the size of the candidate
 * @param kept whether the candidate became the best result
 */
public record Attempt(
    int call,
    Question question,
    String pass,
    String hypothesis,
    Tag tag,
    int ops,
    int bytes,
    Outcome outcome,
    boolean kept)
    implements dev.irreduce.reducer.Attempt {}
