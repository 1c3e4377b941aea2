/** The model as the search uses it: every node with its tokens and facts. */
@NullMarked
package dev.irreduce.parser.internal.model;

import org.jspecify.annotations.NullMarked;
