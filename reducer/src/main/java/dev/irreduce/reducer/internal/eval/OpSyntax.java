package dev.irreduce.reducer.internal.eval;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Located;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import dev.irreduce.parser.internal.typed.TypedReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the parts of one op's own text, for {@link OpReader}. Places are indexes of tokens. */
public final class OpSyntax {
  private static final Set<String> ATTRIBUTE_WORDS =
      Set.of("true", "false", "dense", "dense_resource", "affine_map", "affine_set");

  private final Op op;
  private final Tokens tokens;
  private final Types types;

  /** The tokens outside all brackets. A bracket group is there as its opening bracket. */
  private final int[] outer;

  private int lastList = -1;

  OpSyntax(Op op, Types types) {
    this.op = op;
    this.types = types;
    tokens = op.tokens();
    Range body = op.body();
    outer = IntStream.iterate(body.from(), body::contains, tokens::after).toArray();
  }

  /** The token after a keyword, or -1 if the op does not have it. */
  public int after(String keyword) {
    return Arrays.stream(outer)
        .filter(token -> tokens.is(token, keyword))
        .map(token -> token + 1)
        .findFirst()
        .orElse(-1);
  }

  /** The first square bracket that no earlier call has returned. */
  public int nextList() {
    lastList =
        Arrays.stream(outer)
            .filter(token -> token > lastList && tokens.is(token, Kind.LSQUARE))
            .findFirst()
            .orElseThrow(() -> Halt.unsupported("a list is missing"));
    return lastList;
  }

  /** The words and strings at any depth, but not those in regions. */
  public Stream<String> words() {
    List<String> words = new ArrayList<>();
    op.forEachOwnToken(
        token -> {
          if (tokens.is(token, Kind.WORD) || tokens.is(token, Kind.STRING)) {
            words.add(tokens.unquoted(token));
          }
        });
    return words.stream();
  }

  /** Finds an entry of a dictionary or its alias, {@code name = value} or {@code name(value)}. */
  Optional<Attribute> named(String name) {
    for (DictionaryEntry entry : new Header(op).entries()) {
      if (entry.key().equals(name)) {
        return Optional.of(
            entry.valueRange().isEmpty() ? new Attribute.Unit() : attribute(entry.valueRange()));
      }
    }
    int equals = after(name);
    if (tokens.is(equals, Kind.EQUALS)) {
      return Optional.of(attribute(term(equals + 1)));
    } else if (tokens.is(equals, Kind.LPAREN)) {
      return Optional.of(attribute(tokens.inside(equals)));
    }
    return Arrays.stream(outer)
        .filter(token -> tokens.is(token, Kind.HASH))
        .mapToObj(token -> attribute(term(token)))
        .flatMap(
            alias ->
                alias instanceof Attribute.Dictionary all ? all.entries().stream() : Stream.empty())
        .filter(entry -> entry.key().equals(name))
        .map(entry -> untyped(entry.value()))
        .findFirst();
  }

  /** The attributes of one kind that stand outside all brackets. */
  public <T> Stream<T> unnamed(Class<T> kind) {
    return Arrays.stream(outer)
        .filter(this::startsAttribute)
        .mapToObj(token -> attribute(term(tokens.is(token - 1, "-") ? token - 1 : token)))
        .filter(kind::isInstance)
        .map(kind::cast);
  }

  private boolean startsAttribute(int token) {
    return switch (tokens.kind(token)) {
      case NUMBER, STRING, HASH -> true;
      case WORD -> ATTRIBUTE_WORDS.contains(tokens.text(token));
      default -> false;
    };
  }

  /** The attribute that starts at a token: a number, a bracket group, or a name and its body. */
  public Range term(int token) {
    boolean more = tokens.is(token, "-") || tokens.is(token + 1, Kind.LESS);
    return new Range(token, tokens.after(more && !tokens.kind(token).opens() ? token + 1 : token));
  }

  /** Reads an attribute, with aliases resolved and without its type. */
  public Attribute attribute(Range range) {
    boolean aliased =
        IntStream.range(range.from(), range.to())
            .anyMatch(token -> tokens.is(token, Kind.HASH) || tokens.is(token, Kind.BANG));
    Located<Attribute> read =
        aliased
            ? TypedReader.attribute(types.expanded(tokens.text(range)))
            : TypedReader.attribute(tokens, range);
    return untyped(read.value());
  }

  static Attribute untyped(Attribute attribute) {
    return attribute instanceof Attribute.Typed typed ? typed.value() : attribute;
  }

  /** Every type that the op's own text spells, in its order. One inside another follows it. */
  public List<Type> types() {
    return op.types().stream().map(type -> type(tokens.text(type.span()))).toList();
  }

  /** The last type, or list of types in parentheses, after the first colon or arrow. */
  List<Type> lastTypes() {
    int start = -1;
    for (int token : outer) {
      boolean separates =
          tokens.is(token, Kind.COMMA) || tokens.is(token, "to") || tokens.is(token, "into");
      if (tokens.is(token, Kind.COLON)
          || tokens.is(token, Kind.ARROW)
          || (start >= 0 && separates)) {
        start = token + 1;
      }
    }
    if (start < 0) {
      return List.of();
    }
    List<Range> ranges =
        tokens.is(start, Kind.LPAREN) ? tokens.split(tokens.inside(start)) : List.of(term(start));
    return ranges.stream().map(range -> type(tokens.text(range))).toList();
  }

  private Type type(String text) {
    return TypedReader.type(types.expanded(text)).value();
  }
}
