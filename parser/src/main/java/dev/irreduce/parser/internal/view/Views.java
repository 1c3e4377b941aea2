package dev.irreduce.parser.internal.view;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Problem;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.AbstractList;
import java.util.List;
import java.util.function.Function;

/** Converts between the public interfaces and the model behind them. */
public final class Views {
  private Views() {}

  public static dev.irreduce.parser.Program parse(Source source, Facts facts) {
    return of(Program.parse(source, table(facts)));
  }

  /** The given problems are what is wrong with the file even if its text parses. */
  public static dev.irreduce.parser.Program read(
      Source source, Facts facts, List<Problem> otherwise) {
    return new ProgramView(Program.read(source, table(facts)), otherwise);
  }

  public static dev.irreduce.parser.Program of(Program model) {
    return new ProgramView(model);
  }

  public static Program model(dev.irreduce.parser.Program program) {
    return own(ProgramView.class, program).model;
  }

  /** The op behind a public one, which must belong to the given program. */
  public static Op model(dev.irreduce.parser.Op op, Program in) {
    OpView view = own(OpView.class, op);
    requireIn(in, view.program(), op);
    return view.node();
  }

  /** The value behind a public one, which must belong to the given program. */
  public static Value model(dev.irreduce.parser.Value value, Program in) {
    ValueView view = own(ValueView.class, value);
    requireIn(in, view.program(), value);
    return view.node();
  }

  private static void requireIn(Program expected, ProgramView actual, Object subject) {
    if (!actual.model.equals(expected)) {
      throw new IllegalArgumentException(subject + " is about another program");
    }
  }

  public static FactTable table(Facts facts) {
    return own(FactTable.class, facts);
  }

  static <T> T own(Class<T> type, Object given) {
    if (!type.isInstance(requireNonNull(given))) {
      throw new IllegalArgumentException(given.getClass().getName() + " is not this library's own");
    }
    return type.cast(given);
  }

  /** A list that makes each view when it is asked for, as there may be a million. */
  static <N, V> List<V> list(List<N> nodes, Function<N, V> view) {
    return new AbstractList<>() {
      @Override
      public V get(int index) {
        return view.apply(nodes.get(index));
      }

      @Override
      public int size() {
        return nodes.size();
      }
    };
  }
}
