package dev.irreduce.parser.internal.edit;

import dev.irreduce.parser.internal.analysis.FunctionSignature;
import org.jspecify.annotations.Nullable;

/**
 * A new value to take the place of another.
 *
 * @param definition the op that makes it, in which {@link #ARGUMENT} names the new argument; empty
 *     if the argument itself is the value
 * @param function the function that gains an argument, if one does
 * @param argumentType that argument's type
 */
public record StandIn(
    String definition, @Nullable FunctionSignature function, String argumentType) {
  public static final String ARGUMENT = "$argument";

  public static StandIn op(String definition) {
    return new StandIn(definition, null, "");
  }

  public static StandIn argument(FunctionSignature function, String type) {
    return new StandIn("", function, type);
  }
}
