package dev.irreduce.reducer;

import dev.irreduce.parser.Op;
import java.util.List;

/**
 * What an op does, for a dialect that the {@link Interpreter} does not know. Several threads may
 * call it at once.
 *
 * <p>A scalar, vector or tensor is a {@link Data}. For a type of the dialect's own, return any
 * other object, and the ops that use the value get it back. If the facts say that the op is a
 * terminator, what it returns leaves its region.
 *
 * @since 0.2.0
 */
@FunctionalInterface
public interface OpMeaning {
  /** Runs the op once, and returns its results. */
  List<?> run(Invocation invocation);

  /** One execution of an op. Only this library implements the interface. */
  interface Invocation {
    /** The op, for its attributes and types. */
    Op op();

    /** The values of the operands. If one holds poison, that is undefined behaviour. */
    List<Object> operands();

    /** Runs one of the op's regions, and returns what its terminator yields. */
    List<Object> runRegion(int index, List<?> arguments);

    /**
     * An exception to throw for undefined behaviour.
     *
     * @param what the words that follow the op's name in the message, such as "divides by zero"
     */
    RuntimeException undefined(String what);
  }
}
