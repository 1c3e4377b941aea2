package dev.irreduce.reducer;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Program;

/**
 * The end of a reduction.
 *
 * @param program the smallest program that the oracle accepted
 * @param tag the weakest tag among the edits that led to it
 * @param calls how often the oracle ran, the input's own run included
 */
public record Reduction(Program program, Tag tag, int calls) {}
