package dev.irreduce.reducer.internal.diff;

import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.model.Alias;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes an op's label: its text in a normal form, without its name. Names of values and blocks,
 * locations, aliases, spacing, the order of attributes and the spelling of floats leave no trace.
 * So {@code %r = my.op %a, %b {y = 1.50, x = 2} : f32} has the label {@code %,%{x=2,y=1.5}:f32}.
 */
final class Labels {
  /** Longer text is replaced by its hash. Else nested aliases could expand exponentially. */
  private static final int LONGEST = 2000;

  private static final Pattern FLOAT =
      Pattern.compile("\\d{1,400}\\.\\d{0,400}([eE][-+]?\\d{1,4})?");

  final Program program;
  final Types types;
  private final Tokens tokens;
  final Map<String, String> symbols;
  private final List<Policy.Rewrite> spellings;
  private final IntObjectHashMap<String> aliases = new IntObjectHashMap<>();
  private final Map<String, String> blobs = new HashMap<>();
  private final Map<String, String> spelled = new HashMap<>();
  private final Map<String, String> typeLabels = new HashMap<>();

  /** Symbols are written under the names that the map gives them. */
  Labels(Program program, Map<String, String> symbols, List<Policy.Rewrite> spellings) {
    this.program = program;
    this.symbols = symbols;
    this.spellings = spellings;
    tokens = program.tokens();
    types = new Types(program);
    for (Range section : program.metadata()) {
      for (int token = section.from(); token < section.to() - 2; token++) {
        if (tokens.is(token + 1, Kind.COLON) && tokens.is(token + 2, Kind.STRING)) {
          blobs.put(tokens.unquoted(token), hashed(tokens.text(token + 2)));
        }
      }
    }
    // Only the aliases of locations may come after their uses.
    for (Alias alias : program.aliases()) {
      String text = text(alias.value(), List.of());
      aliases.put(alias.range().from(), text.length() > LONGEST ? hashed(text) : text);
    }
  }

  /** A hash that is cheaper than the label. Ops that agree in it have the same name and label. */
  long key(Op op) {
    long hash = Hash.of(op.name());
    int region = 0;
    for (int token = op.nameToken(), end = op.body().to(); token < end; token++) {
      Alias alias =
          tokens.is(token, Kind.HASH) || tokens.is(token, Kind.BANG)
              ? program.aliasAt(token)
              : null;
      hash =
          Hash.mix(
              hash,
              tokens.is(token, Kind.VALUE) || tokens.is(token, Kind.LABEL)
                  ? tokens.text().charAt(tokens.start(token))
                  : alias != null
                      ? -alias.range().from()
                      : Hash.of(tokens.text(), tokens.start(token), tokens.end(token)));
      if (region < op.regions().size() && op.regions().get(region).range().from() == token + 1) {
        token = op.regions().get(region++).range().to();
      }
    }
    return hash;
  }

  String of(Op op) {
    StringBuilder text = new StringBuilder();
    int at = op.body().from();
    for (int open : new Header(op).dictionaries().stream().sorted().toList()) {
      if (open >= at) {
        append(text, text(new Range(at, open), op.regions()));
        text.append(
            tokens.split(tokens.inside(open)).stream()
                .map(entry -> text(entry, List.of()))
                .sorted()
                .collect(joining(",", "{", "}")));
        at = tokens.after(open);
      }
    }
    append(text, text(new Range(at, op.body().to()), op.regions()));
    return respelled(text.toString());
  }

  /** The arguments in a block's label. */
  String of(Block block) {
    int open = block.labelToken() + 1;
    return open > 0 && tokens.is(open, Kind.LPAREN)
        ? respelled(text(tokens.inside(open), List.of()))
        : "";
  }

  /** A part of an op, such as an attribute's value. */
  String of(Range range) {
    return respelled(text(range, List.of()));
  }

  /** A value's type as a label would have it, or null if it is not certain. */
  @Nullable String certainType(Value value) {
    ValueType type = types.certain(value);
    return type == null ? null : of(type);
  }

  String of(ValueType type) {
    return typeLabels.computeIfAbsent(
        type.text(), text -> respelled(plainText(types.expanded(text))));
  }

  private String respelled(String label) {
    return spelled.computeIfAbsent(label, text -> Policy.rewrite(spellings, text));
  }

  private String text(Range range, List<Region> regions) {
    StringBuilder text = new StringBuilder();
    int region = 0;
    for (int token = range.from(); token < range.to(); token++) {
      while (region < regions.size() && regions.get(region).range().from() <= token) {
        region++;
      }
      if (region < regions.size() && regions.get(region).range().from() == token + 1) {
        text.append("{}");
        token = regions.get(region).range().to();
      } else if (tokens.isLocation(token)) {
        token = tokens.partner(token + 1);
      } else {
        append(text, word(token));
      }
    }
    return text.toString();
  }

  private String word(int token) {
    Kind kind = tokens.kind(token);
    if (kind == Kind.VALUE || kind == Kind.LABEL) {
      return kind == Kind.VALUE ? "%" : "^";
    }
    Alias alias = kind == Kind.HASH || kind == Kind.BANG ? program.aliasAt(token) : null;
    String text = tokens.text(token);
    if (alias != null) {
      return aliases.getIfAbsent(alias.range().from(), () -> text);
    }
    if (kind == Kind.SYMBOL) {
      return "@" + symbols.getOrDefault(tokens.unquoted(token), tokens.unquoted(token));
    }
    if (kind == Kind.STRING && tokens.is(token - 2, "sym_name")) {
      return '"' + symbols.getOrDefault(tokens.unquoted(token), tokens.unquoted(token)) + '"';
    }
    if (!blobs.isEmpty() && tokens.is(token - 2, "dense_resource")) {
      return blobs.getOrDefault(tokens.unquoted(token), text);
    }
    return kind == Kind.ELEMENTS ? plainText(text) : plain(kind, text);
  }

  private static String plainText(String text) {
    Tokens words = new Tokens(text);
    StringBuilder plain = new StringBuilder();
    for (int each = 0; each < words.count(); each++) {
      append(plain, plain(words.kind(each), words.text(each)));
    }
    return plain.toString();
  }

  /** A word that refers to nothing. Floats of one value get one spelling. */
  private static String plain(Kind kind, String text) {
    if (kind == Kind.NUMBER && FLOAT.matcher(text).matches()) {
      String number = new BigDecimal(text).stripTrailingZeros().toString();
      return number.matches("\\d+") ? number + ".0" : number;
    }
    return text.length() > LONGEST ? hashed(text) : text;
  }

  private static String hashed(String text) {
    return "\"#" + Long.toHexString(Hash.of(text)) + '"';
  }

  /** Puts a space only where two words would run together. */
  private static void append(StringBuilder text, String more) {
    if (!text.isEmpty()
        && !more.isEmpty()
        && isWordy(text.charAt(text.length() - 1))
        && isWordy(more.charAt(0))) {
      text.append(' ');
    }
    text.append(more);
  }

  private static boolean isWordy(char c) {
    return Character.isLetterOrDigit(c) || "_%@^#!".indexOf(c) >= 0;
  }
}
