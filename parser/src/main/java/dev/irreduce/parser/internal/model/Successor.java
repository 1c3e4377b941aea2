package dev.irreduce.parser.internal.model;

/** An edge of the control-flow graph: the branch, the token of the label in it, and the target. */
public record Successor(Op op, int token, Block block) {}
