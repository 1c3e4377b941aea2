package dev.irreduce.reducer.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An op in generic syntax, which tells whether an op in custom syntax says the same. It needs no
 * grammar of the dialect. Each attribute must be found in the custom text and is crossed out there,
 * and so are the types. Only marks and filler words may be left:
 *
 * <pre>
 * "my.pad"(%a) &lt;{low = 2 : i64, mode = #my.mode&lt;wrap&gt;}&gt; : (T) -&gt; U
 * my.pad wrap %a low(2) : T to U          leaves   % ) : to
 * </pre>
 *
 * Where that proves nothing the answer is no, as for two numbers that the text does not name.
 */
final class GenericOp {
  private static final Pattern TYPED_NUMBER =
      Pattern.compile("(-?\\d[\\w.+-]*):(?:[su]?i(?:8|16|32|64)|index|f32|f64)");
  private static final Pattern ARRAY =
      Pattern.compile("array<(?:i(?:1|8|16|32|64)|f32|f64)\\b:?(.*)>");
  private static final Pattern ENUM = Pattern.compile("#\\w+(?:\\.[\\w.]+<|<\\w+ )(.*)>");

  /** How an array marks a size or offset that an operand gives. */
  private static final String DYNAMIC = Long.MIN_VALUE + "|" + Integer.MIN_VALUE;

  /** Values that start like this could belong to any attribute. Keywords are each of one. */
  private static final List<String> LOOKALIKES =
      List.of("[-\\d].*", "\\[.*", "\".*", "@.*", "true|false");

  private final Op op;
  private final Labels labels;
  private final Policy policy;
  private final List<String> inputs;
  private final List<String> outputs;

  /** By key, and so with offsets before sizes and strides, as custom syntax has them. */
  private final Map<String, String> attributes = new TreeMap<>();

  private final List<String> segments = new ArrayList<>();

  GenericOp(Op op, Labels labels, Policy policy) {
    this.op = op;
    this.labels = labels;
    this.policy = policy;
    Header header = new Header(op);
    inputs = texts(header.inputTypes());
    outputs = texts(header.outputTypes());
    for (DictionaryEntry entry : header.entries()) {
      String value = labels.of(entry.valueRange());
      if (Header.SEGMENT_SIZES.contains(entry.key()) && value.startsWith("array<i32:")) {
        segments.addAll(texts(entry.items()));
      } else {
        String[] spelled =
            policy.inCustomSyntax(op.name(), entry.key() + "=" + value).split("=", 2);
        if (spelled.length == 2) {
          attributes.put(spelled[0], spelled[1]);
        }
      }
    }
  }

  private List<String> texts(@Nullable ItemList list) {
    return list == null ? List.of() : list.items().stream().map(labels::of).toList();
  }

  /** Whether an op of the same name in custom syntax says the same, but for its regions' ops. */
  boolean isSpelledBy(Op custom, Labels theirs) {
    if (!hasShapeOf(custom) || !groupsOperandsAs(custom)) {
      return false;
    }
    Words words = new Words(theirs.of(custom), true);
    List<String> all = words.left();
    return hasResultTypesOf(custom, theirs, all)
        && crossOutAttributes(words)
        && isFiller(words.left());
  }

  /** Custom syntax leaves out the last regions if they are empty. */
  private boolean hasShapeOf(Op custom) {
    return op.uses().size() == custom.uses().size()
        && op.uses().size() == inputs.size()
        && op.uses().stream().allMatch(this::statesTypeOf)
        && op.results().size() == custom.results().size()
        && op.results().size() == outputs.size()
        && op.successors().size() == custom.successors().size()
        && op.regions().size() >= custom.regions().size()
        && op.regions().stream()
            .skip(custom.regions().size())
            .allMatch(region -> region.range().isEmpty());
  }

  private boolean statesTypeOf(Use use) {
    String declared = labels.certainType(use.value());
    return declared == null || Words.areAlike(declared, inputs.get(use.index()));
  }

  /** Where custom syntax starts another list of operands, as at {@code outs(}, a segment must. */
  private boolean groupsOperandsAs(Op custom) {
    Set<Integer> starts = new HashSet<>();
    int sum = 0;
    for (String size : segments) {
      // After an empty segment, only the dialect knows which one an operand is in.
      if (!size.matches("\\d{1,6}")
          || (!starts.add(sum) && !size.equals("0") && !op.facts().isListed())) {
        return false;
      }
      sum += Integer.parseInt(size);
    }
    Header header = new Header(custom);
    for (int i = 1; !segments.isEmpty() && i < custom.uses().size(); i++) {
      int token = custom.uses().get(i).token();
      int before = custom.uses().get(i - 1).token();
      boolean listed = token == before + 2 && custom.tokens().is(token - 1, Kind.COMMA);
      if (!listed && !starts.contains(i) && header.bracketAround(token) > before) {
        return false;
      }
    }
    return segments.isEmpty() || sum == op.uses().size();
  }

  /**
   * A result's type is known from facts or from a use, or else must be spelled out, in order. A
   * type that the dialect derives is accepted only if it has no width that could differ.
   */
  private boolean hasResultTypesOf(Op custom, Labels theirs, List<String> words) {
    int next = 0;
    for (Value result : custom.results()) {
      String type = outputs.get(result.index());
      String known = theirs.certainType(result);
      int at = next;
      while (at < words.size() && !Words.areAlike(words.get(at), type)) {
        at++;
      }
      next = at < words.size() ? at : next;
      if (known != null
          ? !Words.areAlike(known, type)
          : at == words.size() && !type.matches("i1|\\D+")) {
        return false;
      }
    }
    return true;
  }

  private boolean crossOutAttributes(Words words) {
    Map<String, String> open = new TreeMap<>(attributes);
    for (Map.Entry<String, String> entry : words.attributes.entrySet()) {
      String value = open.remove(entry.getKey());
      if (value == null
          ? !policy.inCustomSyntax(op.name(), entry.getKey() + "=" + entry.getValue()).isEmpty()
          : !List.of(value, value.replaceFirst(":[if]64$", "")).contains(entry.getValue())) {
        return false;
      }
    }
    if (open.containsKey("function_type") && !crossOutSignature(open, words)) {
      return false;
    }
    open.entrySet()
        .removeIf(
            entry ->
                spellings(entry.getValue()).stream()
                    .anyMatch(text -> words.crossOut(text, entry.getKey()) >= 0));
    return crossOutUnnamed(open, words);
  }

  /**
   * Finds the attributes that the text gives without their key, and the keys that have no value.
   */
  private static boolean crossOutUnnamed(Map<String, String> open, Words words) {
    Map<String, String> firstOfKind = new HashMap<>();
    int lastList = -1;
    for (Map.Entry<String, String> entry : open.entrySet()) {
      String key = entry.getKey();
      String found = "";
      int at = -1;
      for (String text :
          entry.getValue().isEmpty()
              ? List.of(key, key.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT))
              : spellings(entry.getValue())) {
        if (at < 0) {
          at = words.crossOut(text, "");
          found = text;
        }
      }
      // A key with a dot is not the op's own, and is always written in a dictionary.
      if (at < 0 || key.contains(".")) {
        return false;
      }
      if (key.startsWith("static_")) {
        if (at < lastList) {
          return false;
        }
        lastList = at;
      } else if (!key.equals("sym_name")) {
        for (String kind : LOOKALIKES) {
          if (found.matches(kind)
              && !firstOfKind
                  .computeIfAbsent(kind, any -> entry.getValue())
                  .equals(entry.getValue())) {
            return false;
          }
        }
      }
    }
    return true;
  }

  /** The ways in which custom syntax writes a value. */
  private static List<String> spellings(String value) {
    List<String> ways = new ArrayList<>(List.of(value));
    Matcher number = TYPED_NUMBER.matcher(value);
    Matcher array = ARRAY.matcher(value);
    Matcher choice = ENUM.matcher(value);
    if (number.matches()) {
      ways.add(number.group(1));
    } else if (array.matches()) {
      ways.add("[" + array.group(1).replaceAll(DYNAMIC, "%") + "]");
    } else if (choice.matches()) {
      ways.addAll(
          List.of(choice.group(1), "<" + choice.group(1) + ">", '"' + choice.group(1) + '"'));
    } else if (value.matches("\"[^\"\\\\]+\"")) {
      String contents = value.substring(1, value.length() - 1);
      ways.add("@" + contents);
      ways.add(contents.matches("[a-zA-Z_]\\w*") ? contents : "");
    }
    return ways;
  }

  /** Finds a function's type, with each argument's and result's attributes in their places. */
  private static boolean crossOutSignature(Map<String, String> open, Words words) {
    Tokens type = new Tokens(requireNonNull(open.remove("function_type")));
    int arrow = type.after(0);
    if (!type.is(0, Kind.LPAREN) || !type.is(arrow, Kind.ARROW)) {
      return false;
    }
    boolean listed = type.is(arrow + 1, Kind.LPAREN);
    List<String> arguments = withAttributes(type, type.inside(0), open.remove("arg_attrs"));
    List<String> results =
        withAttributes(
            type,
            listed ? type.inside(arrow + 1) : new Range(arrow + 1, type.count()),
            open.remove("res_attrs"));
    String returned = String.join(",", results);
    List<String> ends =
        results.isEmpty() ? List.of("") : List.of("->" + returned, "->(" + returned + ")");
    for (String name : List.of("%:", "")) {
      String head =
          String.join(
              ",",
              arguments.stream().map(each -> each.equals("...") ? each : name + each).toList());
      if (ends.stream().anyMatch(end -> words.crossOut("(" + head + ")" + end, "") >= 0)) {
        return true;
      }
    }
    return false;
  }

  private static List<String> withAttributes(Tokens type, Range list, @Nullable String attributes) {
    List<String> types = new ArrayList<>(type.split(list).stream().map(type::text).toList());
    Tokens all = new Tokens(attributes == null ? "[]" : attributes);
    List<Range> dictionaries =
        all.is(0, Kind.LSQUARE) ? all.split(all.inside(0)) : List.of(new Range(0, all.count()));
    for (int i = 0; i < dictionaries.size(); i++) {
      String text = all.text(dictionaries.get(i));
      if (i >= types.size()) {
        types.add(text);
      } else if (!text.equals("{}")) {
        types.set(i, types.get(i) + text);
      }
    }
    return types;
  }

  /** Whether these words are only marks, keywords that mean nothing, and the op's own types. */
  private boolean isFiller(List<String> words) {
    List<String> types = new ArrayList<>(inputs);
    types.addAll(outputs);
    if (!attributes.containsKey("function_type")) {
      op.regions()
          .forEach(
              region ->
                  region
                      .entry()
                      .arguments()
                      .forEach(
                          argument -> types.add(String.valueOf(labels.certainType(argument)))));
    }
    List<String> parts = new ArrayList<>(new Words(String.join(" ", types), false).left());
    for (String word : words) {
      int type = 0;
      while (type < parts.size() && !Words.areAlike(word, parts.get(type))) {
        type++;
      }
      if (type < parts.size()) {
        parts.remove(type);
      } else if (!word.matches("[%^,:=*()\\[\\]]|->|\\{}") && !policy.isFiller(op.name(), word)) {
        return false;
      }
    }
    return true;
  }
}
