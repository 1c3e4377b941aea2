/** Reads the YAML files that users write, so that every complaint has a place. */
@NullMarked
package dev.irreduce.reducer.internal.yaml;

import org.jspecify.annotations.NullMarked;
