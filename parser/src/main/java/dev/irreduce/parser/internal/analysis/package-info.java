/** Views derived from a parsed program: types, signatures, control flow. */
@NullMarked
package dev.irreduce.parser.internal.analysis;

import org.jspecify.annotations.NullMarked;
