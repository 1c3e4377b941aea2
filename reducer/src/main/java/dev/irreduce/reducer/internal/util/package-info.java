/** What several packages need and none owns. */
@NullMarked
package dev.irreduce.reducer.internal.util;

import org.jspecify.annotations.NullMarked;
