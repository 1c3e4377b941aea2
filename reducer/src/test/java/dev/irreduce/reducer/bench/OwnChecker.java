package dev.irreduce.reducer.bench;

import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.analysis.Scopes;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.function.Predicate;

/** Stands in for a dialect's verifier where we have none. It is far less strict than a real one. */
public final class OwnChecker {
  private OwnChecker() {}

  /** Accepts texts that have no more faults than the original. */
  static Predicate<String> against(Program original) {
    long allowed = faults(original);
    return text -> faults(Program.read(Source.of("", text), FactTable.bundled())) <= allowed;
  }

  /** Counts undefined names, uses out of scope, operands of the wrong type and missing returns. */
  public static long faults(Program program) {
    Types types = new Types(program);
    Scopes scopes = new Scopes();
    long faults = program.faults().size();
    for (Op op : program.ops()) {
      FunctionSignature function = FunctionSignature.around(op);
      boolean ordered =
          function != null && function.op().facts().isListed() && !function.op().has(Trait.GRAPH);
      for (Use use : op.uses()) {
        Header.Operand operand = new Header(op).operand(use);
        ValueType stated =
            operand.sure() && operand.type() != null
                ? types.type(program.tokens().text(operand.type()), true)
                : null;
        ValueType actual = types.certain(use.value());
        faults += stated != null && actual != null && !stated.sameAs(actual) ? 1 : 0;
        faults +=
            ordered && use.value().producer() != null && !scopes.isVisible(use.value(), op) ? 1 : 0;
      }
      faults += op.symbolUses().stream().filter(use -> use.target() == null).count();
      faults +=
          op.has(Trait.RETURN)
                  && function != null
                  && function.op().equals(op.parent())
                  && function.resultSlots().size() != op.uses().size()
              ? 1
              : 0;
    }
    return faults;
  }
}
