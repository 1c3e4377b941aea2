package dev.irreduce.parser.internal.analysis;

import dev.irreduce.parser.Literal;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Slot;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import dev.irreduce.parser.internal.typed.TypedReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the lists in an op's own text: of operands, of their types and of result types. */
public final class Header {
  /** The two spellings of the attribute that gives the length of each group of operands. */
  public static final List<String> SEGMENT_SIZES =
      List.of("operandSegmentSizes", "operand_segment_sizes");

  /**
   * Whether an attribute only says what custom syntax shows by the op's shape, such as a symbol's
   * name.
   */
  public static boolean isStructural(String key) {
    return SEGMENT_SIZES.contains(key)
        || List.of("sym_name", "function_type", "callee").contains(key);
  }

  private final Op op;
  private final Tokens tokens;

  private final int colon;
  private final int arrow;

  /** The first colon and the last arrow outside brackets, or -1. */
  private record Marks(int colon, int arrow) {}

  public Header(Op op) {
    this.op = op;
    tokens = op.tokens();
    Marks marks = op.readOnce("marks", this::findMarks);
    colon = marks.colon();
    arrow = marks.arrow();
  }

  private Marks findMarks() {
    int colonAt = -1;
    int arrowAt = -1;
    Range body = op.body();
    for (int token = body.from(); token < body.to(); token = tokens.after(token)) {
      if (tokens.is(token, Kind.ARROW)) {
        arrowAt = token;
      } else if (tokens.is(token, Kind.COLON) && (colonAt < 0 || arrowAt < 0)) {
        colonAt = token;
      }
    }
    return new Marks(colonAt, arrowAt);
  }

  /** The types after the colon, up to an arrow, {@code to} or anything else. */
  public List<Range> colonTypes() {
    return op.readOnce("colon types", this::readColonTypes);
  }

  private List<Range> readColonTypes() {
    List<Range> types = new ArrayList<>();
    for (int at = colon + 1; colon >= 0; at++) {
      int end = tokens.typeEnd(at);
      if (end == at || end > op.body().to()) {
        break;
      }
      types.add(new Range(at, end));
      at = end;
      if (!tokens.is(at, Kind.COMMA) && !tokens.is(at, "*")) {
        break;
      }
    }
    return types;
  }

  /** The type that stands straight after the op's name, as in {@code my.undef i32}, or null. */
  public @Nullable Range bareType() {
    int from = op.body().from();
    int end = op.body().isEmpty() ? from : tokens.typeEnd(from);
    return end > from && end <= op.body().to() ? new Range(from, end) : null;
  }

  /** The type after the last {@code to} or {@code into} that follows the colon, or null. */
  public @Nullable Range target() {
    int from = colon < 0 ? op.body().from() : colon;
    Range found = null;
    for (int token = from; token < op.body().to(); token = tokens.after(token)) {
      if ((tokens.is(token, "to") || tokens.is(token, "into"))
          && tokens.typeEnd(token + 1) > token + 1) {
        found = new Range(token + 1, tokens.typeEnd(token + 1));
      }
    }
    return found;
  }

  /** The list in {@code : (A, B) ->}, or null. */
  public @Nullable ItemList inputTypes() {
    if (colon < 0 || !tokens.is(colon + 1, Kind.LPAREN)) {
      return null;
    }
    return tokens.is(tokens.after(colon + 1), Kind.ARROW)
        ? list(tokens.inside(colon + 1), tokens.inside(colon + 1))
        : null;
  }

  /** The list after the arrow, or null. */
  public @Nullable ItemList outputTypes() {
    return op.readOnce("output types", this::readOutputTypes);
  }

  private @Nullable ItemList readOutputTypes() {
    if (inputTypes() != null) {
      return resultsAt(tokens, tokens.after(colon + 1), op.body().to(), false);
    }
    // Without results, a call still needs `-> ()`, while a loop or function omits the arrow.
    return arrow < 0 ? null : resultsAt(tokens, arrow, op.body().to(), !op.has(Trait.CALL));
  }

  /** Reads {@code -> T}, {@code -> T, U} or {@code -> (T, U)}. */
  static ItemList resultsAt(Tokens tokens, int arrow, int limit, boolean optional) {
    int first = arrow + 1;
    if (tokens.is(first, Kind.LPAREN)) {
      Range inside = tokens.inside(first);
      return ItemList.of(tokens, inside, optional ? new Range(arrow, tokens.after(first)) : inside);
    }
    int end = tokens.typeEnd(first);
    while (optional
        && end < limit
        && tokens.is(end, Kind.COMMA)
        && tokens.typeEnd(end + 1) > end + 1) {
      end = tokens.typeEnd(end + 1);
    }
    Range contents = new Range(first, Math.min(end, limit));
    return optional
        ? ItemList.of(tokens, contents, new Range(arrow, contents.to()))
        : new ItemList(tokens.split(contents), contents, "(", ")");
  }

  /** Where the text gives this result's type as one entry of a list, or null. */
  public @Nullable Slot typeOf(Value result) {
    ItemList list = outputTypes();
    if (list == null && op.has(Trait.PORTS)) {
      int ports = tokens.find(op.body(), Kind.LPAREN);
      list = ports < 0 ? null : list(tokens.inside(ports), tokens.inside(ports));
    } else if (list == null && colon >= 0 && !op.regions().isEmpty()) {
      list = listAfter(colon, op.body().to());
    }
    return list != null && list.size() == op.results().size() ? list.slot(result.index()) : null;
  }

  /**
   * Where an operand stands in a list, and where its type does if the text gives one.
   *
   * @param sure whether the type certainly is the operand's
   */
  public record Operand(
      @Nullable Slot slot, @Nullable Slot typeSlot, @Nullable Range type, boolean sure) {}

  public Operand operand(Use use) {
    int token = use.token();
    int bracket = bracketAround(token);
    ItemList inputs = inputTypes();
    Slot byPosition = inputs == null ? null : byPosition(inputs, use, bracket);
    List<Range> runs = op.readOnce("runs", this::runs);
    Range run = runs.get(Range.indexHolding(runs, token));
    int after =
        tokens.is(run.to(), Kind.LBRACE) && op.regions().isEmpty()
            ? tokens.after(run.to())
            : run.to();
    int limit = bracket < 0 ? op.body().to() : tokens.partner(bracket);
    ItemList types =
        byPosition == null && after < limit && tokens.is(after, Kind.COLON)
            ? listAfter(after, limit)
            : null;
    if (types != null && types.size() == (run.size() + 1) / 2) {
      Slot type = types.slot((token - run.from()) / 2);
      if (bracket < 0) {
        boolean sure = op.equals(op.block().terminator());
        return new Operand(list(run, run).slotOf(token), type, type.range(), sure);
      }
      if (run.from() == bracket + 1 && types.whole().to() == limit) {
        Range whole = new Range(withKeyword(bracket), limit + 1);
        Slot typeSlot = new ItemList(types.items(), whole, "", "").slot(type.index());
        return new Operand(
            list(run, whole).slotOf(token),
            typeSlot,
            type.range(),
            tokens.is(bracket, Kind.LPAREN));
      }
    }
    Slot slot = bracket < 0 ? list(run, run).slotOf(token) : listIn(bracket).slotOf(token);
    if (byPosition != null) {
      return new Operand(
          slot, byPosition, byPosition.range(), op.isGeneric() || op.facts().isKnown());
    }
    boolean annotated =
        bracket >= 0
            && run.size() == 1
            && tokens.is(token + 1, Kind.COLON)
            && tokens.typeEnd(token + 2) > token + 2;
    return new Operand(
        slot,
        null,
        annotated ? new Range(token + 2, tokens.typeEnd(token + 2)) : null,
        annotated && op.has(Trait.CALL));
  }

  /** Pairs a use with an entry of a signature that covers all operands, or all in one bracket. */
  private @Nullable Slot byPosition(ItemList inputs, Use use, int bracket) {
    if (inputs.size() == op.uses().size()) {
      return inputs.slot(use.index());
    }
    if (bracket < 0 || !tokens.is(bracket, Kind.LPAREN) || tokens.after(bracket) != colon) {
      return null;
    }
    Slot slot = listIn(bracket).slotOf(use.token());
    return slot != null && slot.list().size() == inputs.size() ? inputs.slot(slot.index()) : null;
  }

  /**
   * The list in a bracket. A list like {@code iter_args(%a = %b)} is removed whole with its last
   * item.
   */
  public ItemList listIn(int bracket) {
    // Brackets that touch the op's name stay, as in `my.while()`.
    boolean optional =
        tokens.is(bracket + 1, Kind.VALUE)
            && tokens.is(bracket + 2, Kind.EQUALS)
            && !(bracket == op.nameToken() + 1 && tokens.touchesPrevious(bracket));
    Range inside = tokens.inside(bracket);
    return list(inside, optional ? new Range(withKeyword(bracket), tokens.after(bracket)) : inside);
  }

  /** See {@link ItemList#of}. */
  private ItemList list(Range contents, Range whole) {
    return new ItemList(
        op.readOnce("items", contents, () -> tokens.split(contents)), whole, "", "");
  }

  private int withKeyword(int bracket) {
    return tokens.is(bracket - 1, Kind.WORD) && bracket - 1 > op.nameToken()
        ? bracket - 1
        : bracket;
  }

  /** The innermost bracket of this op around a token, or -1. */
  public int bracketAround(int token) {
    int bracket = tokens.bracketAround(token);
    return bracket > op.nameToken() ? bracket : -1;
  }

  /** The runs of values that hold the op's uses. */
  private List<Range> runs() {
    List<Range> runs = new ArrayList<>();
    for (Use use : op.uses()) {
      if (runs.isEmpty() || !runs.get(runs.size() - 1).contains(use.token())) {
        runs.add(runAround(use.token()));
      }
    }
    return runs;
  }

  /** The longest {@code %a, %b, ...} around a token. */
  private Range runAround(int token) {
    int from = token;
    int to = token + 1;
    while (tokens.is(from - 1, Kind.COMMA) && tokens.is(from - 2, Kind.VALUE)) {
      from -= 2;
    }
    while (tokens.is(to, Kind.COMMA) && tokens.is(to + 1, Kind.VALUE)) {
      to += 2;
    }
    return new Range(from, to);
  }

  /** Reads {@code : T, U}; null if something other than a plain list of types follows. */
  private @Nullable ItemList listAfter(int colonToken, int limit) {
    return op.readOnce(
        "types", new Range(colonToken, limit), () -> readListAfter(colonToken, limit));
  }

  private @Nullable ItemList readListAfter(int colonToken, int limit) {
    int end = tokens.typeEnd(colonToken + 1);
    while (end < limit && tokens.is(end, Kind.COMMA) && tokens.typeEnd(end + 1) > end + 1) {
      end = tokens.typeEnd(end + 1);
    }
    if (end == colonToken + 1 || end > limit) {
      return null;
    }
    return ItemList.of(tokens, new Range(colonToken + 1, end), new Range(colonToken, end));
  }

  /** The list that an attribute of this op holds, as in {@code key = [a, b]}, or null. */
  public @Nullable ItemList attributeList(String key) {
    return op.readOnce(
        "attribute list", key, () -> entry(key).map(DictionaryEntry::items).orElse(null));
  }

  /** The attribute or property whose key is spelled in just this way. */
  public Optional<DictionaryEntry> entry(String key) {
    return entries().stream().filter(entry -> entry.spelledKey().equals(key)).findFirst();
  }

  /** The attribute or property with this key, whether or not the text quotes the key. */
  public Optional<DictionaryEntry> entryNamed(String key) {
    return entries().stream().filter(entry -> entry.key().equals(key)).findFirst();
  }

  /** The attributes and properties that stand between braces, in the order of the text. */
  public List<DictionaryEntry> entries() {
    List<DictionaryEntry> entries = new ArrayList<>();
    dictionaries().forEach(open -> entries.addAll(DictionaryEntry.in(tokens, open)));
    return entries;
  }

  /** The opening braces of the op's attribute and property dictionaries. */
  public List<Integer> dictionaries() {
    List<Integer> found = new ArrayList<>();
    for (int token = op.body().from(); token < op.body().to(); token = tokens.after(token)) {
      int brace = tokens.is(token, Kind.LESS) ? token + 1 : token;
      // In `axes={"x"}` and `%record{"field"}`, the braces are part of the op's syntax.
      boolean isSyntax =
          tokens.touchesPrevious(brace)
              && tokens.is(brace + 1, Kind.STRING)
              && brace == token
              && !tokens.is(brace + 2, Kind.EQUALS);
      if (tokens.is(brace, Kind.LBRACE) && !isSyntax && !opensARegion(brace)) {
        found.add(brace);
      }
    }
    return found;
  }

  private boolean opensARegion(int brace) {
    Region next = op.regionAfter(brace - 1);
    return next != null && next.range().from() == brace + 1;
  }

  /** The entry of {@code operandSegmentSizes} that counts this use, or null. */
  public @Nullable Slot segmentOf(Use use) {
    ItemList sizes =
        SEGMENT_SIZES.stream()
            .map(this::attributeList)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    long end = 0;
    for (int segment = 0; sizes != null && segment < sizes.size(); segment++) {
      if (!(TypedReader.attribute(tokens, sizes.items().get(segment)).value()
              instanceof Literal.Whole size)
          || size.value().signum() < 0
          || size.value().bitLength() >= Integer.SIZE) {
        return null;
      }
      end += size.value().longValue();
      if (use.index() < end) {
        return sizes.slot(segment);
      }
    }
    return null;
  }
}
