package dev.irreduce.parser.internal.view;

import dev.irreduce.parser.Block;
import dev.irreduce.parser.Op;
import dev.irreduce.parser.Region;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Value;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.List;
import java.util.Optional;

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
    Tokens tokens = node.tokens();
    return new Header(node)
        .dictionaries().stream()
            .flatMap(open -> tokens.split(tokens.inside(open)).stream())
            .filter(
                entry ->
                    !entry.isEmpty() && Source.decode(tokens.unquoted(entry.from())).equals(name))
            .map(entry -> new Range(Math.min(entry.from() + 2, entry.to()), entry.to()))
            .map(value -> Source.decode(tokens.text(value)))
            .findFirst();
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
