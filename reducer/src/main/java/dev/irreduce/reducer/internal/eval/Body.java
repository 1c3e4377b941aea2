package dev.irreduce.reducer.internal.eval;

import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Region;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A region that can be run. Each op is read when it is first reached, so an unknown op matters only
 * if the program gets to it.
 */
public final class Body {
  private final Routine routine;
  private final List<Code> blocks;

  /** One block: the slots of its arguments, and its ops. */
  private static final class Code {
    final int[] arguments;
    final List<Instruction> instructions;

    Code(Routine routine, Block block) {
      arguments = routine.slots(block.arguments());
      instructions = block.ops().stream().map(op -> new Instruction(routine, op)).toList();
    }
  }

  /** One op: the slots of its results, and its action once it has been read. */
  private static final class Instruction {
    final Op op;
    final int[] results;
    @Nullable Action action;
    boolean terminates;

    Instruction(Routine routine, Op op) {
      this.op = op;
      results = routine.slots(op.results());
    }
  }

  Body(Routine routine, Region region) {
    this.routine = routine;
    blocks = region.blocks().stream().map(block -> new Code(routine, block)).toList();
  }

  /** How many arguments it takes. */
  public int arity() {
    return blocks.get(0).arguments.length;
  }

  /** Runs the region, and returns what its terminator yields. An implicit one yields nothing. */
  public Datum[] run(CallFrame frame, Datum... arguments) {
    Machine machine = routine.machine;
    Op outer = machine.enter();
    Datum[] values = arguments;
    for (int next = 0; next >= 0; next = frame.nextBlock) {
      frame.nextBlock = -1;
      values = run(blocks.get(next), frame, values);
    }
    machine.leave(outer);
    return values;
  }

  private Datum[] run(Code block, CallFrame frame, Datum[] arguments) {
    Machine machine = routine.machine;
    machine.charge(1);
    Halt.supported(
        arguments.length == block.arguments.length, "a block gets the wrong number of arguments");
    for (int k = 0; k < arguments.length; k++) {
      frame.set(block.arguments[k], arguments[k]);
    }
    for (Instruction instruction : block.instructions) {
      machine.current = instruction.op;
      if (instruction.action == null) {
        OpReader reader = new OpReader(routine, instruction.op);
        instruction.action = reader.as(instruction.op.name());
        instruction.terminates = instruction.action instanceof Action.Terminator;
      }
      Datum[] results = instruction.action.run(frame);
      if (instruction.terminates) {
        machine.lastTerminator = instruction.op;
        return results;
      }
      Halt.supported(results.length >= instruction.results.length, "it names too many results");
      long steps = 1;
      for (int k = 0; k < instruction.results.length; k++) {
        frame.set(instruction.results[k], results[k]);
        steps +=
            results[k] instanceof Numbers numbers ? numbers.size() / Machine.ELEMENTS_PER_STEP : 0;
      }
      machine.charge(steps);
      machine.observe(instruction.op, results);
    }
    return new Datum[0];
  }
}
