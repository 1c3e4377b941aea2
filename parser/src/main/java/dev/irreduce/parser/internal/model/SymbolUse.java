package dev.irreduce.parser.internal.model;

import org.jspecify.annotations.Nullable;

/** A place where an op names a symbol, and the op that defines it, or null if the file has none. */
public record SymbolUse(Op op, int token, @Nullable Op target) {}
