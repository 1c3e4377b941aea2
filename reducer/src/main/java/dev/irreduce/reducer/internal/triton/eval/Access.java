package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.reducer.internal.eval.ElementType;

/**
 * One run of an op that reads or writes global memory.
 *
 * @param type the type of its elements
 * @param time how many accesses came before it in the launch
 * @param atomic whether it may meet another program's atomic access. A volatile load may
 */
record Access(Op op, ElementType type, int program, long time, boolean atomic) {}
