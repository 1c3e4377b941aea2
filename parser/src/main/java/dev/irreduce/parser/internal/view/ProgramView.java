package dev.irreduce.parser.internal.view;

import dev.irreduce.parser.Change;
import dev.irreduce.parser.Problem;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** A program of the model, seen through the public interface. */
final class ProgramView implements dev.irreduce.parser.Program {
  final Program model;
  private final List<Problem> otherwise;
  private @Nullable Types types;

  ProgramView(Program model) {
    this(model, List.of());
  }

  ProgramView(Program model, List<Problem> otherwise) {
    this.model = model;
    this.otherwise = otherwise;
  }

  @Override
  public String name() {
    return model.source().name();
  }

  @Override
  public String text() {
    return model.source().text();
  }

  @Override
  public byte[] bytes() {
    return model.source().bytes();
  }

  @Override
  public List<Problem> problems(int limit) {
    return model.faults().isEmpty()
        ? otherwise.stream().limit(limit).toList()
        : model.problems(limit);
  }

  @Override
  public List<dev.irreduce.parser.Op> ops() {
    return Views.list(model.ops(), this::of);
  }

  @Override
  public SortedMap<String, Integer> opCounts() {
    return model.opCounts();
  }

  @Override
  public Optional<dev.irreduce.parser.Program> apply(List<Change> changes) {
    return Rewriter.apply(
            model, changes.stream().map(change -> ChangeView.of(change).in(model)).toList())
        .filter(edited -> edited.faults().isEmpty() || !model.faults().isEmpty())
        .map(ProgramView::new);
  }

  /** Types are worked out on demand and cached, which is not safe for several threads. */
  synchronized Optional<String> typeOf(Value value, boolean expandAliases) {
    if (types == null) {
      types = new Types(model);
    }
    ValueType type = types.certain(value);
    return type == null
        ? Optional.empty()
        : Optional.of(Source.decode(expandAliases ? types.expanded(type.text()) : type.text()));
  }

  dev.irreduce.parser.Op of(Op op) {
    return new OpView(this, op);
  }

  dev.irreduce.parser.Value of(Value value) {
    return new ValueView(this, value);
  }

  dev.irreduce.parser.Block of(Block block) {
    return new BlockView(this, block);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ProgramView view && view.model.equals(model);
  }

  @Override
  public int hashCode() {
    return model.hashCode();
  }

  @Override
  public String toString() {
    return text();
  }
}
