package dev.irreduce.reducer.internal.pipeline;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A compiler's passes in their order. Nesting is kept as each pass's anchors, so that any can go.
 */
public record Pipeline(List<Entry> entries) {
  private static final String TOP = "builtin.module";

  /**
   * One pass.
   *
   * @param anchors the ops that it is nested in, outermost first
   */
  public record Entry(List<String> anchors, String name, List<String> options) {
    @Override
    public String toString() {
      return name + (options.isEmpty() ? "" : "{" + String.join(" ", options) + "}");
    }
  }

  /**
   * Reads text such as {@code builtin.module(cse,func.func(sccp))}.
   *
   * @param name what to call the text in an error
   * @throws ParseException if it is malformed
   */
  public static Pipeline parse(String name, String text) {
    Source source = Source.of(name, text);
    return new PipelineReader(source, 0, source.raw().length()).read();
  }

  public int size() {
    return entries.size();
  }

  /** The passes from one position up to another. */
  public Pipeline part(int from, int to) {
    return new Pipeline(entries.subList(from, to));
  }

  /** The passes at the positions that pass the test. */
  public Pipeline keeping(IntPredicate position) {
    return new Pipeline(
        IntStream.range(0, size()).filter(position).mapToObj(entries::get).toList());
  }

  public Pipeline then(Pipeline more) {
    return new Pipeline(Stream.concat(entries.stream(), more.entries.stream()).toList());
  }

  /** The options of all passes, in order. */
  public List<String> options() {
    return entries.stream().flatMap(entry -> entry.options().stream()).toList();
  }

  /** The same passes with only those {@link #options} whose positions pass the test. */
  public Pipeline keepingOptions(IntPredicate position) {
    List<Entry> kept = new ArrayList<>();
    int at = 0;
    for (Entry entry : entries) {
      int first = at;
      at += entry.options().size();
      kept.add(
          new Entry(
              entry.anchors(),
              entry.name(),
              IntStream.range(first, at)
                  .filter(position)
                  .mapToObj(i -> entry.options().get(i - first))
                  .toList()));
    }
    return new Pipeline(kept);
  }

  /** Without the module around all of it, if there is one. */
  public Pipeline unwrapped() {
    return entries.stream().allMatch(entry -> entry.anchors().indexOf(TOP) == 0)
        ? reanchored(anchors -> anchors.subList(1, anchors.size()))
        : this;
  }

  /** Inside a module, as a tool wants it. */
  public Pipeline wrapped() {
    return reanchored(anchors -> Stream.concat(Stream.of(TOP), anchors.stream()).toList());
  }

  private Pipeline reanchored(UnaryOperator<List<String>> change) {
    return new Pipeline(
        entries.stream()
            .map(entry -> new Entry(change.apply(entry.anchors()), entry.name(), entry.options()))
            .toList());
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    List<String> open = List.of();
    for (Entry entry : entries) {
      int shared = 0;
      while (shared < Math.min(open.size(), entry.anchors().size())
          && open.get(shared).equals(entry.anchors().get(shared))) {
        shared++;
      }
      text.append(")".repeat(open.size() - shared)).append(text.isEmpty() ? "" : ",");
      open = entry.anchors();
      open.subList(shared, open.size()).forEach(anchor -> text.append(anchor).append('('));
      text.append(entry);
    }
    return text + ")".repeat(open.size());
  }
}
