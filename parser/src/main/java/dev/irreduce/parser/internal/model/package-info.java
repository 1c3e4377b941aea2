/** The structure of a parsed file: ops, regions, blocks and values, each with its tokens. */
@NullMarked
package dev.irreduce.parser.internal.model;

import org.jspecify.annotations.NullMarked;
