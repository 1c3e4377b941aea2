package dev.irreduce.parser;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One operation of a {@link Program}. */
public interface Op {
  /** The name, with the dialect prefix restored where the text omits it and the facts know it. */
  String name();

  /** The values that the op itself reads, in the order of the text. */
  List<Value> operands();

  /** The results that the text names. */
  List<Value> results();

  /** The regions that the text shows. */
  List<Region> regions();

  /** The blocks that it may branch to. */
  List<Block> successors();

  /** The value of an attribute or property that stands between braces; "" for a unit attribute. */
  Optional<String> attribute(String name);

  /**
   * The attributes and properties that stand between braces, by name, in the order of the text.
   *
   * @since 0.2.0
   */
  Map<String, Located<Attribute>> attributes();

  /**
   * Every type that the op's own text spells, in the order of the text. A type inside another is
   * listed after it. In custom syntax, a clause such as {@code fastmath<fast>} looks like a type
   * and is listed too.
   *
   * @since 0.2.0
   */
  List<Located<Type>> types();

  /**
   * The {@code loc(...)} that ends it. The value is an {@link Attribute.Location} if it is well
   * formed.
   *
   * @since 0.2.0
   */
  Optional<Located<Attribute>> location();

  /**
   * What the program's facts say of this op, as in {@link Facts#traits}.
   *
   * @since 0.2.0
   */
  Set<String> traits();

  /** The symbol that it defines, without the {@code @}. */
  Optional<String> symbol();

  /** The ops that name its symbol. */
  List<Op> referrers();

  /** The block that holds it. */
  Block block();

  /** The op around it; empty at the top of the file. */
  Optional<Op> parent();

  /** Where it stands, from its first result to the end of its location. */
  Span span();

  /** The line on which it starts, counted from 1. */
  int line();

  /** The text of its {@link #span}. */
  String text();
}
