/** The edits. A pass only proposes them, as data; the search decides. */
@NullMarked
package dev.irreduce.reducer.internal.pass;

import org.jspecify.annotations.NullMarked;
