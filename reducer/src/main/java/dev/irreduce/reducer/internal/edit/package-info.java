/**
 * What an edit is, and what is needed to make a valid one: stand-ins, tags and the dead-code sweep.
 */
@NullMarked
package dev.irreduce.reducer.internal.edit;

import org.jspecify.annotations.NullMarked;
