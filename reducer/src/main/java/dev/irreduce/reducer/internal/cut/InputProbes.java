package dev.irreduce.reducer.internal.cut;

import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.judge.StoreExpectations;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.IntSets;

/** The probes for calibration that take knowledge of the IR to make. */
public record InputProbes(Program input) implements OracleSettings.Probes {
  @Override
  public Optional<Submission> hollow() {
    EditContext subject =
        new EditContext(input, new EditPolicy(input, EnumSet.allOf(Tag.class), true));
    List<Op> entries =
        subject.functions().stream()
            .map(FunctionSignature::op)
            .filter(op -> op.referrers().isEmpty())
            .toList();
    return entries.isEmpty()
        ? Optional.empty()
        : new Closure(
                new Closure.Base(subject, false),
                RepairStrategy.CONSTANT,
                IntSets.immutable.empty(),
                entries)
            .proposal("")
            .map(Proposal::program)
            .filter(hollow -> hollow.ops().size() < input.ops().size())
            .map(
                hollow ->
                    new Submission(
                        hollow.source().bytes(),
                        Tag.REPLACE,
                        new StoreExpectations(input).of(hollow),
                        true,
                        List.of()));
  }

  @Override
  public byte[] enclosed(byte[] text) {
    Program program = Program.read(Source.of("", text), input.facts());
    List<Op> top = program.chunks().size() == 1 ? program.chunks().get(0).entry().ops() : List.of();
    if (top.isEmpty() || (top.size() == 1 && top.get(0).has(Trait.MODULE))) {
      return text;
    }
    Range ops = new Range(top.get(0).range().from(), top.get(top.size() - 1).range().to());
    Span span = program.tokens().span(ops);
    String raw = program.source().raw();
    return program.aliases().stream().anyMatch(alias -> ops.contains(alias.range().from()))
        ? text
        : program
            .source()
            .withRaw(
                raw.substring(0, span.start())
                    + "module {"
                    + program.tokens().text(span)
                    + "\n}"
                    + raw.substring(span.end()))
            .bytes();
  }
}
