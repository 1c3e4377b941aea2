/** What the data files say about dialects. */
@NullMarked
package dev.irreduce.parser.internal.facts;

import org.jspecify.annotations.NullMarked;
