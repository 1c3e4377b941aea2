package dev.irreduce.parser;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Prints types and attributes so that reading the text gives an equal value. */
final class TypedWriter {
  private static final Pattern BARE_NAME = Pattern.compile("[a-zA-Z_][\\w$.]*");

  /** A number with more decimals than this is written with an exponent. */
  private static final int MAX_DECIMALS = 30;

  private TypedWriter() {}

  static String write(Attribute value) {
    if (value instanceof Type type) {
      return type(type);
    } else if (value instanceof Literal literal) {
      return literal(literal);
    } else if (value instanceof Attribute.Typed typed) {
      return write(typed.value()) + " : " + type(typed.type());
    } else if (value instanceof Attribute.Quoted string) {
      return quoted(string.contents());
    } else if (value instanceof Attribute.Keyword keyword) {
      return keyword.word();
    } else if (value instanceof Attribute.Keyed entry) {
      return name(entry.key()) + " = " + write(entry.value());
    } else if (value instanceof Attribute.Array array) {
      return "[" + list(array.items()) + "]";
    } else if (value instanceof Attribute.DenseArray array) {
      String items = array.items().isEmpty() ? "" : ": " + list(array.items());
      return "array<" + type(array.element()) + items + ">";
    } else if (value instanceof Attribute.Dictionary dictionary) {
      return "{" + list(dictionary.entries()) + "}";
    } else if (value instanceof Attribute.Dense dense) {
      return "dense<" + dense.body() + ">";
    } else if (value instanceof Attribute.SymbolRef symbol) {
      return symbol.path().stream().map(part -> "@" + name(part)).collect(joining("::"));
    } else if (value instanceof Attribute.AffineMap map) {
      return "affine_map" + affine(map.variables(), " -> ", map.results());
    } else if (value instanceof Attribute.IntegerSet set) {
      return "affine_set" + affine(set.variables(), " : ", set.constraints());
    } else if (value instanceof Attribute.Location location) {
      return "loc(" + place(location.place()) + ")";
    } else if (value instanceof Attribute.DialectAttribute dialect) {
      // Without its brackets, a name such as sparse would be a keyword.
      return dialect.name().startsWith("#")
          ? named(dialect.name(), List.of(), dialect.parameters())
          : dialect.name() + "<" + list(dialect.parameters()) + ">";
    }
    return value instanceof Attribute.AttributeAlias alias ? alias.name() : "unit";
  }

  private static String type(Type type) {
    if (type instanceof Type.IntegerType integer) {
      return integer.prefix() + integer.width();
    } else if (type instanceof Type.FloatType floating) {
      return floating.name();
    } else if (type instanceof Type.ComplexType complex) {
      return "complex<" + type(complex.element()) + ">";
    } else if (type instanceof Type.TupleType tuple) {
      return "tuple<" + list(tuple.members()) + ">";
    } else if (type instanceof Type.FunctionType function) {
      List<Type> results = function.results();
      boolean bare = results.size() == 1 && !(results.get(0) instanceof Type.FunctionType);
      return "("
          + list(function.inputs())
          + ") -> "
          + (bare ? list(results) : "(" + list(results) + ")");
    } else if (type instanceof Type.Shaped shaped) {
      Stream<Attribute> rest =
          Stream.concat(shaped.layout().stream(), shaped.memorySpace().stream());
      return named(
          shaped.container().name().toLowerCase(Locale.ROOT),
          shaped.dimensions(),
          Stream.concat(Stream.of(shaped.element()), rest).toList());
    } else if (type instanceof Type.DialectType dialect) {
      return named(dialect.name(), dialect.dimensions(), dialect.parameters());
    } else if (type instanceof Type.TypeAlias alias) {
      return alias.name();
    }
    return type instanceof Type.Opaque opaque ? opaque.spelling() : "index";
  }

  private static String named(String name, List<Type.Dimension> shape, List<Attribute> parameters) {
    String sizes = shape.stream().map(dimension -> size(dimension) + "x").collect(joining());
    // Without its brackets, a name such as !foo would be an alias.
    boolean likeAlias = !name.contains(".") && !BARE_NAME.matcher(name).matches();
    return parameters.isEmpty() && !likeAlias ? name : name + "<" + sizes + list(parameters) + ">";
  }

  private static String size(Type.Dimension dimension) {
    if (dimension.size() < 0) {
      return dimension.equals(Type.Dimension.DYNAMIC) ? "?" : "*";
    }
    return dimension.scalable() ? "[" + dimension.size() + "]" : Long.toString(dimension.size());
  }

  private static String literal(Literal literal) {
    if (literal instanceof Literal.Whole whole) {
      return whole.value().toString();
    } else if (literal instanceof Literal.Bits bits) {
      return "0x" + bits.pattern().toString(16).toUpperCase(Locale.ROOT);
    } else if (literal instanceof Literal.Pair pair) {
      return "(" + literal(pair.real()) + ", " + literal(pair.imaginary()) + ")";
    } else if (literal instanceof Literal.Real real) {
      BigDecimal size = real.magnitude();
      boolean plain = size.scale() > 0 && size.scale() <= MAX_DECIMALS;
      return (real.negative() ? "-" : "")
          + (plain ? size.toPlainString() : size.unscaledValue() + ".e" + -size.scale());
    }
    return Boolean.toString(((Literal.Bool) literal).value());
  }

  private static String affine(Affine.Variables variables, String separator, List<Affine> results) {
    List<String> symbols = variables.symbols();
    return "<(%s)%s%s(%s)>"
        .formatted(
            String.join(", ", variables.dimensions()),
            symbols.isEmpty() ? "" : "[" + String.join(", ", symbols) + "]",
            separator,
            list(results, result -> affine(result, 0)));
  }

  /** Adds parentheses if the expression binds less tightly than its surroundings. */
  private static String affine(Affine expression, int surroundings) {
    if (expression instanceof Affine.Binary binary) {
      int binding =
          switch (binary.operator()) {
            case ">=", "<=", "==" -> 0;
            case "+", "-" -> 1;
            default -> 2;
          };
      String text =
          String.join(
              " ",
              affine(binary.left(), binding),
              binary.operator(),
              affine(binary.right(), binding + 1));
      return binding < surroundings ? "(" + text + ")" : text;
    } else if (expression instanceof Affine.Negation negation) {
      return "-" + affine(negation.operand(), 3);
    }
    return expression instanceof Affine.Variable variable
        ? variable.name()
        : ((Affine.Constant) expression).value().toString();
  }

  private static String place(Attribute.Place place) {
    if (place instanceof Attribute.FilePlace at) {
      boolean point = at.line() == at.endLine() && at.column() == at.endColumn();
      String end = point ? "" : " to " + at.endLine() + ":" + at.endColumn();
      return quoted(at.file()) + ":" + at.line() + ":" + at.column() + end;
    } else if (place instanceof Attribute.NamedPlace named) {
      return quoted(named.name()) + named.place().map(inner -> "(" + place(inner) + ")").orElse("");
    } else if (place instanceof Attribute.CallSite call) {
      return "callsite(" + place(call.callee()) + " at " + place(call.caller()) + ")";
    } else if (place instanceof Attribute.FusedPlace fused) {
      Optional<String> metadata = fused.metadata().map(value -> "<" + write(value) + ">");
      return "fused" + metadata.orElse("") + "[" + list(fused.places(), TypedWriter::place) + "]";
    }
    return place instanceof Attribute.AttributeAlias alias ? alias.name() : "unknown";
  }

  private static String name(String name) {
    return BARE_NAME.matcher(name).matches() ? name : quoted(name);
  }

  private static String quoted(String contents) {
    return '"' + contents + '"';
  }

  private static String list(List<? extends Attribute> values) {
    return list(values, TypedWriter::write);
  }

  private static <T> String list(List<T> values, Function<? super T, String> writer) {
    return values.stream().map(writer).collect(joining(", "));
  }
}
