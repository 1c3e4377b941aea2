/** Reads types, attributes and literals from a range of tokens, when they are asked for. */
@NullMarked
package dev.irreduce.parser.internal.typed;

import org.jspecify.annotations.NullMarked;
