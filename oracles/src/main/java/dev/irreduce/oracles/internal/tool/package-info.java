/** Runs tools whose output is not a verdict: opt tools, compilers and benchmarks. */
@NullMarked
package dev.irreduce.oracles.internal.tool;

import org.jspecify.annotations.NullMarked;
