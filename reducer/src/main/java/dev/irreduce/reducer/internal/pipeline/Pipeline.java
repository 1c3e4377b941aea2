package dev.irreduce.reducer.internal.pipeline;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.syntax.PipelineSyntax;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A compiler's passes in their order. The list is flat, so that any pass can be removed: each entry
 * records the ops that it is nested in, and printing restores the parentheses.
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
    return parse(source, 0, source.raw().length());
  }

  /** Reads the part of a file between two offsets, so that an error gives its place in the file. */
  static Pipeline parse(Source source, int from, int to) {
    List<Entry> entries = new ArrayList<>();
    flatten(PipelineSyntax.read(source, from, to), List.of(), entries);
    return new Pipeline(List.copyOf(entries));
  }

  private static void flatten(
      List<PipelineSyntax.Node> nodes, List<String> anchors, List<Entry> entries) {
    for (PipelineSyntax.Node node : nodes) {
      if (node.nested() == null) {
        entries.add(new Entry(anchors, node.name(), node.options()));
      } else {
        flatten(
            node.nested(),
            Stream.concat(anchors.stream(), Stream.of(node.name())).toList(),
            entries);
      }
    }
  }

  public int size() {
    return entries.size();
  }

  /** The passes from one position up to another. */
  public Pipeline part(int from, int to) {
    return new Pipeline(entries.subList(from, to));
  }

  /** The passes at the chosen positions. */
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

  /** The same passes with only those {@link #options} at the chosen positions. */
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

  /** The same without the {@code builtin.module(...)} around all of it, if there is one. */
  public Pipeline unwrapped() {
    return entries.stream().allMatch(entry -> entry.anchors().indexOf(TOP) == 0)
        ? reanchored(anchors -> anchors.subList(1, anchors.size()))
        : this;
  }

  /** The same inside {@code builtin.module(...)}, which an opt tool requires. */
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
