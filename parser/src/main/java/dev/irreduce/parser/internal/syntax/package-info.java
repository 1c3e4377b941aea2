/** Tokens, brackets and lists: what can be said of the text without knowing where ops end. */
@NullMarked
package dev.irreduce.parser.internal.syntax;

import org.jspecify.annotations.NullMarked;
