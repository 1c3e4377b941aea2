/** Says what a compiler decided, from its IR and PTX. */
@NullMarked
package dev.irreduce.reducer.internal.inspect;

import org.jspecify.annotations.NullMarked;
