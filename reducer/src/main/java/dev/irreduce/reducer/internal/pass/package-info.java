/** One class for each kind of edit. It only proposes edits, and the search decides. */
@NullMarked
package dev.irreduce.reducer.internal.pass;

import org.jspecify.annotations.NullMarked;
