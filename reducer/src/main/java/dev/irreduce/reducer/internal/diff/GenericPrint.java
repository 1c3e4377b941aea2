package dev.irreduce.reducer.internal.diff;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.parser.internal.analysis.Alignment;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.InputException;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/** Has an opt tool print programs in generic syntax, which settles what is only syntax. */
final class GenericPrint {
  private GenericPrint() {}

  /** Whether one program has an op in generic syntax that the other has in custom syntax. */
  static boolean isNeeded(Program one, Program other) {
    return !Collections.disjoint(names(one, true), names(other, false))
        || !Collections.disjoint(names(one, false), names(other, true));
  }

  private static Set<String> names(Program program, boolean generic) {
    return program.ops().stream()
        .filter(op -> op.isGeneric() == generic)
        .map(Op::name)
        .collect(Collectors.toSet());
  }

  /**
   * The program in generic syntax, with each op on its old line. One that has only generic ops
   * stays as it is, since a tool may drop a property that it does not know.
   *
   * @throws InputException if the tool is missing or rejects the program
   */
  static Program of(Program program, String opt) throws IOException, InterruptedException {
    Source source = program.source();
    if (program.ops().stream().allMatch(Op::isGeneric)) {
      return program;
    }
    try (Sandbox sandbox =
        Sandbox.open(SandboxOptions.local(SandboxOptions.temporary(), false), "input.mlir")) {
      OptTool tool =
          opt.equals(Triton.OPT)
              ? Triton.optTool(opt, sandbox)
              : OptTool.startedBy(opt, List.of(opt, "--allow-unregistered-dialect"), sandbox);
      String text = tool.run(OptTool.Action.PRINT_GENERIC, source.bytes()).orElse(null);
      if (text == null) {
        String cause =
            tool.reject(source.bytes()).stream()
                .flatMap(outcome -> outcome.diagnostics().stream())
                .map(error -> "; on line " + error.line() + " it says: " + error.message())
                .findFirst()
                .orElse("");
        throw new InputException(
            source.name() + ": " + opt + " did not print it in generic syntax" + cause);
      }
      Program printed = Program.parse(Source.of(source.name(), text), program.facts());
      return Program.parse(source.withRaw(onLinesOf(program, printed)), program.facts());
    } catch (OracleException e) {
      throw new InputException(source.name() + ": " + e.getMessage());
    }
  }

  /**
   * Generic syntax does not depend on line breaks, so they can be put where the report needs them.
   */
  private static String onLinesOf(Program written, Program printed) {
    IntIntHashMap lineOfToken = new IntIntHashMap();
    new Alignment(written, printed)
        .pairs()
        .forEach(
            (op, same) ->
                lineOfToken.put(same.range().from(), written.source().line(op.span().start())));
    Tokens tokens = printed.tokens();
    StringBuilder text = new StringBuilder();
    for (int token = 0, line = 1; token < tokens.count(); token++) {
      int breaks = Math.max(0, lineOfToken.get(token) - line);
      line += breaks;
      text.append(breaks > 0 ? "\n".repeat(breaks) : tokens.touchesPrevious(token) ? "" : " ");
      text.append(tokens.text(token));
    }
    return text.toString();
  }
}
