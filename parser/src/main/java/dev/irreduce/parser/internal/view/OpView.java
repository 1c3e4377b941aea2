package dev.irreduce.parser.internal.view;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Block;
import dev.irreduce.parser.Located;
import dev.irreduce.parser.Op;
import dev.irreduce.parser.Region;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.Value;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.typed.TypedReader;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An op of the model, seen through the public interface. */
record OpView(ProgramView program, dev.irreduce.parser.internal.model.Op node) implements Op {
  @Override
  public String name() {
    return Source.decode(node.name());
  }

  @Override
  public List<Value> operands() {
    return Views.list(node.uses(), use -> program.of(use.value()));
  }

  @Override
  public List<Value> results() {
    return Views.list(node.results(), program::of);
  }

  @Override
  public List<Region> regions() {
    return Views.list(
        node.regions(), region -> new RegionView(Views.list(region.blocks(), program::of)));
  }

  @Override
  public List<Block> successors() {
    return Views.list(node.successors(), edge -> program.of(edge.block()));
  }

  @Override
  public Optional<String> attribute(String name) {
    return new Header(node)
        .entryNamed(Source.encode(name))
        .map(entry -> Source.decode(node.tokens().text(entry.valueRange())));
  }

  @Override
  public Map<String, Located<Attribute>> attributes() {
    Map<String, Located<Attribute>> all = new LinkedHashMap<>();
    new Header(node)
        .entries()
        .forEach(entry -> all.putIfAbsent(Source.decode(entry.key()), entry.value()));
    return Collections.unmodifiableMap(all);
  }

  @Override
  public List<Located<Type>> types() {
    return node.types();
  }

  @Override
  public Optional<Located<Attribute>> location() {
    Range location = new Range(node.body().to(), node.range().to());
    return location.isEmpty()
        ? Optional.empty()
        : Optional.of(TypedReader.attribute(node.tokens(), location));
  }

  @Override
  public Set<String> traits() {
    return program.model.facts().traits(node.name());
  }

  @Override
  public Optional<String> symbol() {
    return node.symbol().map(Source::decode);
  }

  @Override
  public List<Op> referrers() {
    return Views.list(node.referrers(), use -> program.of(use.op()));
  }

  @Override
  public Block block() {
    return program.of(node.block());
  }

  @Override
  public Optional<Op> parent() {
    return Optional.ofNullable(node.parent()).map(program::of);
  }

  @Override
  public Span span() {
    return node.span();
  }

  @Override
  public int line() {
    return program.model.source().line(span().start());
  }

  @Override
  public String text() {
    return Source.decode(node.tokens().text(span()));
  }

  @Override
  public String toString() {
    return node.toString();
  }

  private record RegionView(List<Block> blocks) implements Region {}
}
