/**
 * What can be worked out from a parsed program: types, constants, signatures, scopes and dataflow.
 */
@NullMarked
package dev.irreduce.parser.internal.analysis;

import org.jspecify.annotations.NullMarked;
