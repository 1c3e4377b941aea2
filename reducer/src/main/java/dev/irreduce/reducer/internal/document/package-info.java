/** Lays out text for people: pages in Markdown and HTML, tables and numbers. */
@NullMarked
package dev.irreduce.reducer.internal.document;

import org.jspecify.annotations.NullMarked;
