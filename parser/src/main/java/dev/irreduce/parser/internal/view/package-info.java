/** Shows the model through the public interfaces, which know nothing of tokens. */
@NullMarked
package dev.irreduce.parser.internal.view;

import org.jspecify.annotations.NullMarked;
