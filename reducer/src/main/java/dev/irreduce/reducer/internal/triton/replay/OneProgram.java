package dev.irreduce.reducer.internal.triton.replay;

import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.edit.StandIn;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.triton.eval.KernelLaunch;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes a kernel that does, in a grid of one, what one program of a larger grid does. A candidate
 * is then quick to interpret, and no edit can make two programs race.
 *
 * <p>Each program id and grid size becomes an argument, so that the compiler cannot fold it. In a
 * function that the kernel calls, it becomes a constant.
 */
final class OneProgram {
  private static final Pattern QUERY =
      Pattern.compile("tt\\.get_(program_id|num_programs)(?: ([xyz])|\"\\(\\) <\\{axis = ([012]))");

  private OneProgram() {}

  /** Programs are numbered as by {@link KernelLaunch#programId}. */
  static Subject of(Program kernel, KernelLaunch launch, int program) throws InterruptedException {
    List<KernelLaunch.Argument> arguments = new ArrayList<>(launch.arguments());
    Program edited = kernel;
    for (Op op = firstQuery(edited); op != null; op = firstQuery(edited)) {
      MatchResult query = QUERY.matcher(op.header()).results().findFirst().orElseThrow();
      int axis =
          query.group(2) != null ? "xyz".indexOf(query.group(2)) : Integer.parseInt(query.group(3));
      int value =
          query.group(1).equals("program_id")
              ? launch.programId(program, axis)
              : launch.grid().get(axis);
      FunctionSignature function = FunctionSignature.around(op);
      StandIn standIn = StandIn.op("arith.constant " + value + " : i32");
      if (function != null
          && !FunctionSignature.isPrivate(function.op())
          && !op.results().get(0).uses().isEmpty()) {
        standIn = StandIn.argument(function, "i32");
        String name = query.group(1) + "." + "xyz".charAt(axis) + "." + arguments.size();
        arguments.add(KernelLaunch.Argument.scalar(name, Integer.toString(value)));
      }
      List<Change> changes =
          List.of(new Change.Substitute(op.results().get(0), standIn), new Change.EraseOp(op));
      edited = Rewriter.apply(edited, changes).orElseThrow();
    }
    return Subject.of(
        edited, new KernelLaunch(List.of(1, 1, 1), launch.options(), arguments, launch.storages()));
  }

  private static @Nullable Op firstQuery(Program kernel) {
    return kernel.ops().stream()
        .filter(op -> op.name().startsWith("tt.get_") && QUERY.matcher(op.header()).find())
        .findFirst()
        .orElse(null);
  }
}
