/** Pass pipelines, the opt commands that hold them, crash reproducers and IR dump logs. */
@NullMarked
package dev.irreduce.reducer.internal.pipeline;

import org.jspecify.annotations.NullMarked;
