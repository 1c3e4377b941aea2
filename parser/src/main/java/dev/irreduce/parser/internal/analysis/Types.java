package dev.irreduce.parser.internal.analysis;

import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.facts.TypeRule;
import dev.irreduce.parser.internal.model.Alias;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Slot;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out the types of a program's values from its text, on demand. */
public final class Types {
  /** The rule that is assumed for an op of which nothing is known. */
  public static final String USUAL = "usual|last";

  private static final Pattern SPACE = Pattern.compile("\\s+");
  private static final Pattern ALIAS_NAME = Pattern.compile("[#!][\\w$.-]++(?!<)");

  /** Limits the length of an expanded type, which nested aliases can double at each level. */
  private static final int MAX_EXPANSION = 1 << 14;

  private static final int MAX_DEPTH = 16;
  private static final int USES_CONSULTED = 8;

  private final Program program;
  private final Tokens tokens;
  private final Map<String, List<String>> exact;
  private final boolean usesGuessedRules;

  /** By the id of the value; null where the type has not been asked for. */
  private final List<@Nullable Optional<ValueType>> known;

  /** One copy of each type, since a million values may have it. */
  private final Map<ValueType, Optional<ValueType>> shared = new HashMap<>();

  private final Map<String, String> keys = new HashMap<>();
  private final Map<String, Alias> aliases = new HashMap<>();

  public Types(Program program) {
    this(program, Map.of());
  }

  /** Also uses result types that a real tool gave, by {@link #spelling}. */
  public Types(Program program, Map<String, List<String>> exact) {
    this(program, exact, program.facts().hasGuesses());
  }

  private Types(Program program, Map<String, List<String>> exact, boolean usesGuessedRules) {
    this.usesGuessedRules = usesGuessedRules;
    this.program = program;
    this.tokens = program.tokens();
    this.exact = exact;
    known = new ArrayList<>(Collections.nCopies(program.values().size(), null));
    program.aliases().forEach(alias -> aliases.put(alias.name(), alias));
  }

  /** The types without the rules that are only guessed, for deciding tags. */
  public Types withoutGuessedRules() {
    return usesGuessedRules ? new Types(program, exact, false) : this;
  }

  /** An op's text without value names. Ops that agree in this have the same result types. */
  public static String spelling(Op op) {
    StringBuilder text = new StringBuilder(op.name());
    op.forEachOwnToken(
        token ->
            text.append(' ')
                .append(op.tokens().is(token, Kind.VALUE) ? "%" : op.tokens().text(token)));
    return text.toString();
  }

  /** The type of a value, or null if not even a guess is possible. */
  public @Nullable ValueType of(Value value) {
    return of(value, 0);
  }

  /** The type of a value if it is certain, or null. */
  public @Nullable ValueType certain(Value value) {
    ValueType type = of(value);
    return type != null && type.certain() ? type : null;
  }

  private @Nullable ValueType of(Value value, int depth) {
    Optional<ValueType> cached = known.get(value.id());
    if (cached == null) {
      ValueType type = infer(value, depth);
      cached = type == null ? Optional.empty() : shared.computeIfAbsent(type, Optional::of);
      known.set(value.id(), cached);
    }
    return cached.orElse(null);
  }

  private @Nullable ValueType infer(Value value, int depth) {
    Op producer = value.producer();
    ValueType own = producer != null ? ofResult(producer, value) : ofArgument(value, depth);
    if (own != null && own.certain()) {
      return own;
    }
    ValueType guess = own;
    for (Use use : value.uses().subList(0, Math.min(value.uses().size(), USES_CONSULTED))) {
      ValueType seen = statedAt(use);
      if (seen != null && seen.certain()) {
        return seen;
      }
      guess = guess != null ? guess : seen;
    }
    return guess;
  }

  /** The type that an op's text gives one of its operands, or null. */
  public @Nullable ValueType statedAt(Use use) {
    Header.Operand operand = new Header(use.op()).operand(use);
    return operand.type() == null ? null : type(unnamed(operand.type()), operand.sure());
  }

  /** The type that an op's own text gives a result, leaving its uses out of account. */
  public @Nullable ValueType ofResult(Op op, Value result) {
    if (op.isGeneric()) {
      Slot slot = new Header(op).typeOf(result);
      return slot == null ? null : type(tokens.text(slot.range()), true);
    }
    List<String> told = exact.isEmpty() ? null : exact.get(spelling(op));
    if (told != null && told.size() == op.results().size()) {
      return type(told.get(result.index()), true);
    }
    ValueType ruled =
        op.facts()
            .setting(Setting.RESULT)
            .map(rules -> apply(TypeRule.parse(rules), op, result.index(), true))
            .orElse(null);
    return ruled != null
        ? ruled
        : byRule(guessedRule(op, Setting.RESULT).orElse(USUAL), op, result.index());
  }

  private Optional<String> guessedRule(Op op, Setting setting) {
    return usesGuessedRules ? op.facts().guessed().setting(setting) : Optional.empty();
  }

  /** What a type rule gives for an op's result with this index, as a guess. */
  public @Nullable ValueType byRule(String rule, Op op, int index) {
    return apply(TypeRule.parse(rule), op, index, false);
  }

  private @Nullable ValueType ofArgument(Value value, int depth) {
    int token = value.token();
    Op owner = value.owner();
    if (tokens.is(token + 1, Kind.COLON) && tokens.typeEnd(token + 2) > token + 2) {
      // In `%a as %b : T` and the like, the type may be the first name's.
      boolean sure = !tokens.is(token - 1, Kind.ARROW) && !tokens.is(token - 2, Kind.VALUE);
      return type(tokens.text(new Range(token + 2, tokens.typeEnd(token + 2))), sure);
    }
    if (owner == null) {
      return null;
    }
    Use initial = Carried.initialOf(value);
    if (initial != null
        && tokens.typeEnd(token + 1) == token + 1
        && (!owner.results().isEmpty() || owner.has(Trait.WHILE))) {
      Range stated = new Header(owner).operand(initial).type();
      ValueType type = stated == null ? null : type(tokens.text(stated), owner.facts().isKnown());
      ValueType inherited = depth < MAX_DEPTH ? of(initial.value(), depth + 1) : null;
      return type != null
          ? type
          : inherited == null
              ? null
              : type(inherited.text(), inherited.certain() && owner.facts().isKnown());
    }
    return owner
        .facts()
        .setting(Setting.INDUCTION)
        .map(rules -> apply(TypeRule.parse(rules), owner, value.index(), true))
        .or(() -> guessedRule(owner, Setting.INDUCTION).map(rule -> byRule(rule, owner, 0)))
        .orElse(null);
  }

  private @Nullable ValueType apply(List<List<TypeRule>> rules, Op op, int index, boolean certain) {
    Header header = new Header(op);
    for (TypeRule rule : rules.get(Math.min(index, rules.size() - 1))) {
      String text = read(rule, header, index, op.results().size());
      for (TypeRule.Step step : rule.steps()) {
        text = text == null ? null : step(step, resolved(text));
      }
      if (text != null) {
        boolean plain = rule.wrapper().isEmpty() || text.isEmpty();
        return type(plain ? text : rule.wrapper() + "<" + text + ">", certain);
      }
    }
    return null;
  }

  private @Nullable String read(TypeRule rule, Header header, int index, int count) {
    if (rule.place() == TypeRule.Place.LITERAL) {
      return rule.literal();
    }
    ItemList outputs = header.outputTypes();
    List<Range> arrow = outputs == null ? List.of() : outputs.items();
    List<Range> listed = header.colonTypes();
    Range fromArrow = arrow.size() == count ? item(arrow, index) : null;
    Range fromList = listed.size() == count ? item(listed, index) : null;
    Range target = count == 1 ? header.target() : null;
    Range range =
        switch (rule.place()) {
          case USUAL -> outputs != null ? fromArrow : target != null ? target : fromList;
          case ARROW -> fromArrow;
          case ARROW_FIRST -> item(arrow, 0);
          case TARGET -> target;
          case EACH -> fromList;
          case FIRST -> item(listed, 0);
          case SECOND -> item(listed, 1);
          case LAST -> item(listed, listed.size() - 1);
          case BARE -> header.bareType();
          case LITERAL, UNKNOWN -> null;
        };
    return range == null ? null : unnamed(range);
  }

  private static @Nullable Range item(List<Range> list, int index) {
    return index >= 0 && index < list.size() ? list.get(index) : null;
  }

  /** The type in {@code T} or {@code name: T}; empty if more than attributes follow it. */
  private String unnamed(Range item) {
    int from =
        tokens.is(item.from() + 1, Kind.COLON) && item.size() > 2 ? item.from() + 2 : item.from();
    int end = tokens.typeEnd(from);
    return end == item.to() || tokens.is(end, Kind.LBRACE) ? tokens.text(new Range(from, end)) : "";
  }

  private @Nullable String step(TypeRule.Step step, String type) {
    ShapedType shaped = ShapedType.parse(type).orElse(null);
    boolean container = shaped != null && !shaped.name().startsWith("!");
    return switch (step) {
      case ELEMENT -> shaped == null ? null : shaped.element();
      case BOOL -> shaped != null && container ? shaped.withElement("i1").text() : "i1";
      case POINTEE ->
          shaped == null
              ? null
              : !container
                  ? shaped.element()
                  : ShapedType.parse(resolved(shaped.element()))
                      .map(pointer -> shaped.withElement(pointer.element()).text())
                      .orElse(null);
    };
  }

  /** The type behind an alias, or the type itself. */
  public String resolved(String type) {
    String text = type;
    for (int depth = 0; depth < MAX_DEPTH && aliases.containsKey(text); depth++) {
      text = tokens.text(aliases.get(text).value());
    }
    return text;
  }

  /**
   * A type from its text. Null for a short form such as {@code <4xf32>}, which only its own op
   * accepts.
   */
  public @Nullable ValueType type(String text, boolean certain) {
    if (text.isEmpty() || text.startsWith("<")) {
      return null;
    }
    return new ValueType(
        text,
        keys.computeIfAbsent(text, key -> SPACE.matcher(expanded(key)).replaceAll("")),
        certain);
  }

  /** The text with each alias replaced by what it stands for. */
  public String expanded(String type) {
    String text = type;
    for (int depth = 0;
        depth < MAX_DEPTH && text.length() < MAX_EXPANSION && !program.aliases().isEmpty();
        depth++) {
      String next =
          ALIAS_NAME
              .matcher(text)
              .replaceAll(name -> Matcher.quoteReplacement(resolved(name.group())));
      if (next.equals(text)) {
        break;
      }
      text = next;
    }
    return text;
  }
}
