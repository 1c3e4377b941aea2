package dev.irreduce.parser.internal.view;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Problem;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.AbstractList;
import java.util.List;
import java.util.function.Function;

/** The ways between the public interfaces and the model behind them. */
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
