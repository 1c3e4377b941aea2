/** Changes to a program, and their application as text splices. */
@NullMarked
package dev.irreduce.parser.internal.edit;

import org.jspecify.annotations.NullMarked;
