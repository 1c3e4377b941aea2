package dev.irreduce.reducer.internal.opt;

import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.parser.internal.analysis.Alignment;
import dev.irreduce.parser.internal.analysis.Flow;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.edit.Origins;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.stage.Screening;
import dev.irreduce.reducer.internal.stage.Stage;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** What the search gets from a real tool: exact types, a validity check and a few clean-ups. */
public final class OptHelper {
  public static final String NAME = "opt";

  /**
   * The tag of a program that the tool rewrote. It is never {@code preserve}, because the test may
   * run this tool or another build of its passes, and the bug may be in the rewrite itself.
   */
  static final Tag REWRITE = Tag.REPLACE;

  /** Checking each candidate first pays only when the oracle is slow. */
  private static final Duration SLOW_ORACLE = Duration.ofSeconds(3);

  private final OptTool tool;
  private final Duration oracleTime;

  private final ToolRuns<Optional<String>> printed =
      new ToolRuns<>(output -> output.orElse("").length());

  private final ToolRuns<List<Integer>> accepted = new ToolRuns<>(List::size);

  public OptHelper(OptTool tool, Duration oracleTime) {
    this.tool = tool;
    this.oracleTime = oracleTime;
  }

  /** Learns exact types from the generic form, and decides whether to screen candidates. */
  public Stage learnTypes() {
    return state -> {
      Program program = state.program();
      String generic = run(OptTool.Action.PRINT_GENERIC, program).orElse(null);
      if (generic == null) {
        state
            .warnings()
            .add(tool.name() + " does not accept the input, so it is not used as a helper");
      } else {
        state.policy().learnTypes(types(program, generic));
        state.useTool(oracleTime.compareTo(SLOW_ORACLE) > 0);
      }
      return Optional.empty();
    };
  }

  /** The result types of a program's ops, by {@link Types#spelling}, from its generic form. */
  public static Map<String, List<String>> types(Program program, String genericForm) {
    Program generic = Program.read(Source.of("generic", genericForm), program.facts());
    Types exact = new Types(generic);
    Map<String, List<String>> learned = new HashMap<>();
    new Alignment(program, generic)
        .pairs()
        .forEach(
            (written, printed) -> {
              List<String> types =
                  printed.results().stream()
                      .map(exact::of)
                      .filter(Objects::nonNull)
                      .map(type -> exact.expanded(type.text()))
                      .toList();
              if (!written.isGeneric() && !types.isEmpty()) {
                learned.putIfAbsent(Types.spelling(written), types);
              }
            });
    return learned;
  }

  /** Asks the tool which edits of these passes are invalid, if the program has unknown ops. */
  public Stage screen(List<Pass> passes) {
    return new Screening(
        passes, texts -> accepted.of(texts, new byte[0], () -> tool.accepted(texts)));
  }

  /** Has the tool print generic ops in their shorter custom syntax. */
  public Stage reprint() {
    return offer(
        OptTool.Action.PRINT,
        "the syntax does not matter",
        ops -> ops.stream().filter(Op::isGeneric).count() * 2 > ops.size());
  }

  /** Offers the tool's own clean-ups, those that have something to work on. */
  public Stage cleanUp() {
    return Stage.sequence(
        List.of(
            offer(
                OptTool.Action.INLINE,
                "calls do not matter",
                ops ->
                    ops.stream()
                        .filter(op -> op.has(Trait.CALL))
                        .map(Flow::callee)
                        .anyMatch(callee -> callee != null && callee.hasBody())),
            offer(
                OptTool.Action.SYMBOL_DCE,
                "unused symbols do not matter",
                ops ->
                    ops.stream()
                        .anyMatch(
                            op ->
                                op.symbol().isPresent()
                                    && op.referrers().isEmpty()
                                    && FunctionSignature.isPrivate(op))),
            offer(
                OptTool.Action.CSE,
                "repeated ops do not matter",
                ops -> ops.stream().map(Types::spelling).distinct().count() < ops.size()),
            offer(OptTool.Action.CANONICALIZE, "the canonical form fails too", ops -> true)));
  }

  private Stage offer(OptTool.Action action, String hypothesis, Predicate<List<Op>> applies) {
    return Stage.offering(
        state -> {
          Program old = state.program();
          return !state.toolReadsProgram() || !applies.test(old.ops())
              ? Optional.empty()
              : run(action, old)
                  .map(text -> Origins.carriedOver(old, text))
                  .map(program -> new Proposal(program, NAME, List.of(hypothesis), REWRITE));
        });
  }

  private Optional<String> run(OptTool.Action action, Program program) {
    byte[] text = program.source().bytes();
    return printed.of(action, text, () -> tool.run(action, text));
  }
}
