package dev.irreduce.parser.internal.typed;

import dev.irreduce.parser.Affine;
import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Located;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/**
 * Reads a type or an attribute with the grammar, and notes where each part of it stands. It never
 * fails: what does not parse becomes a {@link Type.Opaque}.
 *
 * <p>One instance builds one value, and collects that value's parts. For {@code
 * tensor<4x!t.p<f32>>} those are {@code 4x} and {@code !t.p<f32>}, and a second instance collects
 * {@code f32}.
 */
public final class TypedReader {
  private static final Pattern SCALAR =
      Pattern.compile("([su]?i)(\\d{1,8})|[bt]?f(\\d{1,3})(E\\w+)?|index");
  private static final Set<String> BUILTIN_ATTRIBUTES =
      Set.of("strided", "sparse", "dense_resource");
  private static final Set<String> OPERATORS = Set.of("+", "-", "*", "mod", "floordiv", "ceildiv");

  /** A file spells the same few types again and again, in every candidate. */
  private static final Map<String, Located<Type>> BY_TEXT = new ConcurrentHashMap<>();

  private static final int MAX_CACHED = 2048;
  private static final int MAX_CACHED_LENGTH = 2048;

  private final Tokens tokens;
  private final int depth;
  private final List<Located<?>> parts = new ArrayList<>();

  private TypedReader(Tokens tokens, int depth) {
    this.tokens = tokens;
    this.depth = depth;
  }

  /** Reads text that holds one byte per character. The spans count from its start. */
  public static Located<Type> type(String text) {
    Located<Type> type = BY_TEXT.get(text);
    if (type == null) {
      Tokens tokens = new Tokens(text);
      type = type(tokens, new Range(0, tokens.count()));
      if (BY_TEXT.size() >= MAX_CACHED) {
        BY_TEXT.clear();
      }
      if (text.length() <= MAX_CACHED_LENGTH) {
        BY_TEXT.put(text, type);
      }
    }
    return type;
  }

  public static Located<Type> type(Tokens tokens, Range range) {
    return new TypedReader(tokens, 0).readType(range, 0);
  }

  public static Located<Attribute> attribute(String text) {
    Tokens tokens = new Tokens(text);
    return attribute(tokens, new Range(0, tokens.count()));
  }

  public static Located<Attribute> attribute(Tokens tokens, Range range) {
    return new TypedReader(tokens, 0)
        .<Attribute>read(
            range,
            0,
            (in, parser) -> in.valueOf(parser.wholeAttribute().attribute()),
            opaque -> opaque);
  }

  /** The types at any depth in text of unknown syntax, such as the body of a custom op. */
  public static List<Located<Type>> typesIn(Tokens tokens, Range range) {
    TypedReader reader = new TypedReader(tokens, 0);
    reader.findTypes(range, 0);
    return reader.parts.stream()
        .flatMap(part -> part.all(Type.class))
        .filter(type -> !(type.value() instanceof Type.Opaque))
        .toList();
  }

  /** Runs a rule of the grammar and builds its value. */
  private interface Rule<T> {
    T apply(TypedReader reader, TypedParser parser);
  }

  /** Reads one part, from a range of tokens without the bytes before an offset. */
  private <T> Located<T> read(Range range, int offset, Rule<T> rule, Function<Type, T> orElse) {
    Span whole = tokens.span(range);
    int start =
        offset <= whole.start() ? whole.start() : Math.max(offset, tokens.start(tokens.at(offset)));
    Span span = new Span(Math.min(start, whole.end()), whole.end());
    TypedReader inner = new TypedReader(tokens, depth + 1);
    T value;
    try {
      value = rule.apply(inner, TokenFeed.parser(tokens, range, start, depth));
    } catch (ParseCancellationException | NumberFormatException malformed) {
      inner.parts.clear();
      // Only a syntax error has a cause. After any other, the nested types have been read once
      // already, and reading them again would double the work at each level.
      if (malformed.getCause() != null) {
        inner.findTypes(range, start);
      }
      value = orElse.apply(new Type.Opaque(Source.decode(tokens.text(span))));
    }
    return add(new Located<>(value, span, inner.parts));
  }

  private Located<Type> readType(Range range, int offset) {
    return read(
        range, offset, (in, parser) -> in.typeOf(parser.wholeType().type()), opaque -> opaque);
  }

  /** Reads each name that is a type or may hold one, except the name that just failed to parse. */
  private void findTypes(Range range, int offset) {
    for (int token = range.from(); token < range.to() && depth < TokenFeed.MAX_DEPTH; token++) {
      boolean body = tokens.is(token + 1, Kind.LESS) && range.contains(tokens.partner(token + 1));
      Range type = new Range(token, body ? tokens.after(token + 1) : token + 1);
      if (tokens.is(token, "dense")) {
        token = type.to() - 1;
      } else if (tokens.start(token) >= offset
          && (depth == 0 || !type.equals(range))
          && startsType(token, body)) {
        parameter(type);
        token = type.to() - 1;
      }
    }
  }

  private boolean startsType(int token, boolean body) {
    return tokens.is(token, Kind.BANG)
        || (tokens.is(token, Kind.WORD) && (body || SCALAR.matcher(tokens.text(token)).matches()));
  }

  private <T> Located<T> add(Located<T> part) {
    parts.add(part);
    return part;
  }

  /** Builds one part from a node of the parse tree. */
  private <T> T part(ParserRuleContext node, Function<TypedReader, T> build) {
    TypedReader inner = new TypedReader(tokens, depth + 1);
    T value = build.apply(inner);
    Span span = new Span(node.start.getStartIndex(), node.stop.getStopIndex());
    return add(new Located<>(value, span, inner.parts)).value();
  }

  private Type typeOf(TypedParser.TypeContext node) {
    TypedParser.FunctionContext function = node.function();
    if (function == null) {
      return named(node.namedType());
    }
    List<Type> inputs = types(function.inputs.type());
    return new Type.FunctionType(
        inputs,
        function.results != null
            ? types(function.results.type())
            : List.of(this.<Type>part(function.namedType(), in -> in.named(function.namedType()))));
  }

  private List<Type> types(List<TypedParser.TypeContext> nodes) {
    return nodes.stream().map(this::typePart).toList();
  }

  private Type typePart(TypedParser.TypeContext node) {
    return part(node, in -> in.typeOf(node));
  }

  private Attribute attributePart(TypedParser.AttributeContext node) {
    return part(node, in -> in.valueOf(node));
  }

  private Type named(TypedParser.NamedTypeContext node) {
    String name = text(node.start);
    if (node.BODY() == null) {
      return withoutBody(name);
    }
    Range body = inside(node.BODY());
    List<Range> items = tokens.split(body);
    List<Span> sizes = TokenFeed.dimensions(tokens, body);
    List<Type.Dimension> shape = sizes.stream().map(this::dimension).toList();
    boolean container = name.equals("tensor") || name.equals("vector") || name.equals("memref");
    List<Attribute> parameters = new ArrayList<>();
    for (Range item : items) {
      int offset = sizes.isEmpty() ? 0 : sizes.get(sizes.size() - 1).end();
      boolean isType =
          name.equals("tuple")
              || (parameters.isEmpty() && (container || name.equals("complex") || offset > 0));
      parameters.add(isType ? readType(item, offset).value() : parameter(item));
    }
    int count = parameters.size();
    if (container && count >= 1 && count <= 3) {
      return shaped(Type.Container.valueOf(name.toUpperCase(Locale.ROOT)), shape, parameters);
    } else if (name.equals("complex") && count == 1 && shape.isEmpty()) {
      return new Type.ComplexType((Type) parameters.get(0));
    } else if (name.equals("tuple") && shape.isEmpty()) {
      return new Type.TupleType(parameters.stream().map(Type.class::cast).toList());
    }
    return new Type.DialectType(name, shape, parameters);
  }

  private static Type withoutBody(String name) {
    Matcher scalar = SCALAR.matcher(name);
    if (!scalar.matches()) {
      return name.startsWith("!") && !name.contains(".")
          ? new Type.TypeAlias(name)
          : new Type.DialectType(name, List.of(), List.of());
    } else if (scalar.group(1) != null) {
      return new Type.IntegerType(scalar.group(1), Integer.parseInt(scalar.group(2)));
    }
    return scalar.group(3) == null
        ? new Type.IndexType()
        : new Type.FloatType(name, Integer.parseInt(scalar.group(3)));
  }

  /** A memref's only extra parameter is its layout if it is a map, strides or an alias. */
  private static Type shaped(
      Type.Container container, List<Type.Dimension> shape, List<Attribute> parameters) {
    Attribute last = parameters.get(parameters.size() - 1);
    boolean isLayout =
        container != Type.Container.MEMREF
            || last instanceof Attribute.AffineMap
            || last instanceof Attribute.AttributeAlias
            || (last instanceof Attribute.DialectAttribute named && named.name().equals("strided"));
    boolean hasSpace = parameters.size() == 3 || (parameters.size() == 2 && !isLayout);
    return new Type.Shaped(
        container,
        shape,
        (Type) parameters.get(0),
        parameters.stream().skip(1).limit(parameters.size() - (hasSpace ? 2 : 1)).findFirst(),
        hasSpace ? Optional.of(last) : Optional.empty());
  }

  /** A dimension's span includes its {@code x}. Its one part is the text of the size. */
  private Type.Dimension dimension(Span span) {
    String text = tokens.text(new Span(span.start(), span.end() - 1)).strip();
    int bracket = text.startsWith("[") ? 1 : 0;
    String size = text.substring(bracket, text.length() - bracket);
    Type.Dimension value =
        switch (size) {
          case "?" -> Type.Dimension.DYNAMIC;
          case "*" -> Type.Dimension.UNRANKED;
          default -> new Type.Dimension(Long.parseLong(size), bracket == 1);
        };
    Span digits = new Span(span.start() + bracket, span.start() + bracket + size.length());
    return add(new Located<>(value, span, List.of(new Located<>(size, digits, List.of())))).value();
  }

  private Attribute parameter(Range item) {
    Rule<Attribute> rule =
        (in, parser) -> {
          TypedParser.ParameterContext node = parser.parameter();
          return node.KEY() == null
              ? in.valueOf(node.attribute())
              : in.keyed(node.start, node.attribute());
        };
    return read(item, 0, rule, opaque -> opaque).value();
  }

  private List<Attribute> parameters(@Nullable TerminalNode body) {
    return body == null
        ? List.of()
        : tokens.split(inside(body)).stream().map(this::parameter).toList();
  }

  private Attribute.Keyed keyed(Token key, TypedParser.@Nullable AttributeContext value) {
    return new Attribute.Keyed(
        unquoted(key), value == null ? new Attribute.Unit() : attributePart(value));
  }

  private Attribute valueOf(TypedParser.AttributeContext node) {
    return node.type() == null
        ? term(node.term())
        : new Attribute.Typed(part(node.term(), in -> in.term(node.term())), typePart(node.type()));
  }

  private Attribute term(TypedParser.TermContext node) {
    if (node instanceof TypedParser.LiteralTermContext literal) {
      return Literals.read(tokens, literal.literal()).value();
    } else if (node instanceof TypedParser.StringContext) {
      return new Attribute.Quoted(unquoted(node.start));
    } else if (node instanceof TypedParser.TypeTermContext type) {
      return typeOrKeyword(type.type());
    } else if (node instanceof TypedParser.DialectContext dialect) {
      String name = text(node.start);
      return dialect.BODY() == null && !name.contains(".")
          ? new Attribute.AttributeAlias(name)
          : new Attribute.DialectAttribute(name, parameters(dialect.BODY()));
    } else if (node instanceof TypedParser.SymbolContext symbol) {
      return new Attribute.SymbolRef(
          symbol.SYMBOL().stream().map(name -> unquoted(name.getSymbol())).toList());
    } else if (node instanceof TypedParser.ArrayContext array) {
      return new Attribute.Array(array.attribute().stream().map(this::attributePart).toList());
    } else if (node instanceof TypedParser.DictionaryContext dictionary) {
      return new Attribute.Dictionary(
          dictionary.entry().stream()
              .map(entry -> part(entry, in -> in.keyed(entry.start, entry.attribute())))
              .toList());
    } else if (node instanceof TypedParser.DenseArrayContext array) {
      return new Attribute.DenseArray(
          typePart(array.type()),
          array.literal().stream().map(item -> add(Literals.read(tokens, item)).value()).toList());
    } else if (node instanceof TypedParser.AffineMapContext map) {
      return new Attribute.AffineMap(
          variables(map.variables()), map.sum().stream().map(this::affine).toList());
    } else if (node instanceof TypedParser.AffineSetContext set) {
      return new Attribute.IntegerSet(
          variables(set.variables()), set.constraint().stream().map(this::affine).toList());
    } else if (node instanceof TypedParser.LocationContext location) {
      return new Attribute.Location(place(location.place()));
    }
    return Literals.denseAt(tokens, tokens.at(node.start.getStartIndex()))
        .orElseThrow(ParseCancellationException::new)
        .value();
  }

  /** Where an attribute may stand, a word names a type only if it is built in or has parameters. */
  private Attribute typeOrKeyword(TypedParser.TypeContext node) {
    String word = node.start.getType() == TypedParser.WORD ? text(node.start) : "";
    if (BUILTIN_ATTRIBUTES.contains(word) && node.namedType().BODY() != null) {
      return new Attribute.DialectAttribute(word, parameters(node.namedType().BODY()));
    } else if (word.isEmpty()
        || node.namedType().BODY() != null
        || SCALAR.matcher(word).matches()) {
      return typeOf(node);
    }
    return word.equals("unit") ? new Attribute.Unit() : new Attribute.Keyword(word);
  }

  private Affine.Variables variables(TypedParser.VariablesContext node) {
    return new Affine.Variables(
        names(node.dimensions), node.symbols == null ? List.of() : names(node.symbols));
  }

  private List<String> names(TypedParser.NamesContext node) {
    return node.WORD().stream().map(name -> text(name.getSymbol())).toList();
  }

  private Affine affine(ParserRuleContext node) {
    if (node instanceof TypedParser.ConstraintContext constraint) {
      int relation = constraint.relation().start.getType();
      return new Affine.Binary(
          affine(constraint.sum(0)),
          relation == TypedParser.ABOVE ? ">=" : relation == TypedParser.AT_MOST ? "<=" : "==",
          affine(constraint.sum(1)));
    } else if (node instanceof TypedParser.FactorContext factor) {
      return switch (node.start.getType()) {
        case TypedParser.MINUS -> new Affine.Negation(affine(factor.factor()));
        case TypedParser.NUMBER -> new Affine.Constant(new BigInteger(text(node.start)));
        case TypedParser.WORD -> new Affine.Variable(text(node.start));
        default -> affine(factor.sum());
      };
    }
    // In a sum or a product, operands and operators alternate.
    Affine left = affine((ParserRuleContext) node.getChild(0));
    for (int i = 1; i < node.getChildCount(); i += 2) {
      String operator = expect((TerminalNode) node.getChild(i), OPERATORS);
      left = new Affine.Binary(left, operator, affine((ParserRuleContext) node.getChild(i + 1)));
    }
    return left;
  }

  private Attribute.Place place(TypedParser.PlaceContext node) {
    if (node instanceof TypedParser.UnknownPlaceContext unknown) {
      expect(unknown.WORD(), Set.of("unknown"));
      return new Attribute.UnknownPlace();
    } else if (node instanceof TypedParser.CallSiteContext call) {

      return new Attribute.CallSite(place(call.place(0)), place(call.place(1)));
    } else if (node instanceof TypedParser.FusedPlaceContext fused) {
      return new Attribute.FusedPlace(
          Optional.ofNullable(fused.attribute()).map(this::attributePart),
          fused.place().stream().map(this::place).toList());
    } else if (node instanceof TypedParser.NamedPlaceContext named) {
      TypedParser.PositionContext at = named.position();
      if (at == null) {
        return new Attribute.NamedPlace(
            unquoted(node.start), Optional.ofNullable(named.place()).map(this::place));
      }
      int line = number(at.line, 0);
      int column = number(at.column, 0);
      return new Attribute.FilePlace(
          unquoted(node.start),
          line,
          column,
          number(at.endLine, line),
          number(at.endColumn, column));
    }
    return new Attribute.AttributeAlias(text(node.start));
  }

  private int number(@Nullable Token token, int otherwise) {
    return token == null ? otherwise : Integer.parseInt(text(token));
  }

  private String expect(TerminalNode word, Set<String> allowed) {
    String text = text(word.getSymbol());
    if (!allowed.contains(text)) {
      throw new ParseCancellationException();
    }
    return text;
  }

  private Range inside(TerminalNode body) {
    return tokens.inside(tokens.at(body.getSymbol().getStartIndex()));
  }

  private String text(Token token) {
    return tokens.text().substring(token.getStartIndex(), token.getStopIndex());
  }

  private String unquoted(Token token) {
    return Source.decode(tokens.unquoted(tokens.at(token.getStartIndex())));
  }
}
