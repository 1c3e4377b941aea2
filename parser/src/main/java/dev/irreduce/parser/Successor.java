package dev.irreduce.parser;

/** An edge of the control-flow graph: the branch, the token of the label in it, and the target. */
public record Successor(Op op, int token, Block block) {}
