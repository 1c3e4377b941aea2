package dev.irreduce.reducer.internal.pass;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.ShapedType;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Removes a cast, reshape or broadcast. Its operand and result differ in type, so either the op
 * before it or the ops after it get another type too.
 */
final class DropConversions extends NamedPass {
  private static final int LARGEST_GROUP = 32;

  DropConversions() {
    super(
        "drop-conversions",
        "Remove a cast or reshape by retyping the op before it or the ops after it",
        CallBudget.onceUpTo(6));
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    for (Op op : subject.editableOps()) {
      if (!isUnary(op) || op.results().get(0).uses().isEmpty()) {
        continue;
      }
      Value input = op.uses().get(0).value();
      ValueType from = subject.types().of(input);
      ValueType to = subject.types().of(op.results().get(0));
      if (from != null && to != null && !from.sameAs(to)) {
        retypeProducer(op, input, from, to, subject, edits);
        retypeUsers(op, from, to, subject, edits);
      }
    }
  }

  private static boolean isUnary(Op op) {
    return op.uses().size() == 1
        && op.results().size() == 1
        && op.regions().isEmpty()
        && op.symbolUses().isEmpty()
        && (op.has(Trait.PURE) || !op.facts().isKnown());
  }

  private static Edit.Builder bypass(Op op, String variant, EditContext subject) {
    return Edit.of(
            op,
            "the conversion " + op + " is not needed",
            subject.knowledge().suspects().indexOf(op.origin()) == 0 ? Edit.DOUBTFUL : Edit.EVEN)
        .variant(variant)
        .tag(Tag.RELAX)
        .add(new Change.EraseOp(op))
        .add(new Change.ReplaceUses(op.results().get(0), op.uses().get(0).value()));
  }

  /** If the op before makes a shaped value from a scalar, it can make the final shape itself. */
  private static void retypeProducer(
      Op op, Value input, ValueType from, ValueType to, EditContext subject, List<Edit> edits) {
    Op producer = input.producer();
    Optional<ShapedType> before = ShapedType.parse(from.key());
    boolean sameElement =
        before.isPresent()
            && before
                .map(ShapedType::element)
                .equals(ShapedType.parse(to.key()).map(ShapedType::element));
    if (producer == null || input.uses().size() != 1 || !isUnary(producer) || !sameElement) {
      return;
    }
    ValueType source = subject.types().of(producer.uses().get(0).value());
    Span span = producer.span();
    int at = subject.tokens().text(span).lastIndexOf(from.text());
    if (at >= 0 && source != null && source.key().equals(before.orElseThrow().element())) {
      bypass(op, "producer", subject)
          .add(
              Change.replace(
                  new Span(span.start() + at, span.start() + at + from.text().length()), to.text()))
          .into(edits);
    }
  }

  /**
   * Gives the operand's shape, or its element type, to the result's users and to the values that
   * must agree with them.
   */
  private static void retypeUsers(
      Op op, ValueType from, ValueType to, EditContext subject, List<Edit> edits) {
    ShapedType old =
        ShapedType.parse(to.text()).orElse(new ShapedType("", List.of(), to.text(), ""));
    ShapedType wanted =
        ShapedType.parse(from.text()).orElse(new ShapedType("", List.of(), from.text(), ""));
    boolean sameShape = old.dimensions().equals(wanted.dimensions());
    if (!old.name().equals(wanted.name())
        || !old.rest().equals(wanted.rest())
        || sameShape == old.element().equals(wanted.element())) {
      return;
    }
    // This searches the text, because custom ops also spell shapes outside any type that could be
    // parsed: they may omit a type's name, as in `-> <4x8xf16>`.
    Pattern part =
        Pattern.compile(
            sameShape
                ? "(?<=^|[^\\w.%]|[\\d?]x)" + Pattern.quote(old.element()) + "(?![\\w.])"
                : "(?<=<)" + Pattern.quote(prefix(old)) + "(?![\\d?])");
    Set<Op> ops = new LinkedHashSet<>();
    Set<Value> group = new LinkedHashSet<>(op.results());
    for (Deque<Value> work = new ArrayDeque<>(group); !work.isEmpty(); ) {
      Value value = work.pop();
      Stream.concat(value.uses().stream().map(Use::op), Stream.ofNullable(value.producer()))
          .filter(other -> !other.equals(op) && ops.add(other))
          .flatMap(
              other ->
                  Stream.concat(other.uses().stream().map(Use::value), other.results().stream()))
          .filter(
              tied ->
                  subject.types().of(tied) != null
                      && part.matcher(requireNonNull(subject.types().of(tied)).text()).find()
                      && group.add(tied))
          .forEach(work::push);
    }
    if (group.size() > LARGEST_GROUP || !ops.stream().allMatch(DropConversions::takesAnyType)) {
      return;
    }
    Tokens tokens = subject.tokens();
    List<Span> places =
        new ArrayList<>(ops.stream().map(other -> tokens.span(other.body())).toList());
    for (Value value : group) {
      if (value.producer() == null) {
        if (value.owner() == null
            || FunctionSignature.of(value.owner()) == null
            || value.owner().isGeneric()
            || !value.owner().referrers().isEmpty()) {
          return;
        }
        places.add(tokens.span(new Range(value.token() + 2, tokens.typeEnd(value.token() + 2))));
      }
    }
    Edit.Builder edit = bypass(op, "users", subject);
    for (Span place : places) {
      part.matcher(tokens.text(place))
          .results()
          .forEach(
              match ->
                  edit.add(
                      Change.replace(
                          new Span(place.start() + match.start(), place.start() + match.end()),
                          sameShape ? wanted.element() : prefix(wanted))));
    }
    edit.into(edits);
  }

  private static boolean takesAnyType(Op op) {
    return op.regions().isEmpty()
        && !op.seems(Trait.TERMINATOR)
        && !op.has(Trait.CALL)
        && !op.seems(Trait.CONSTANT)
        && (op.has(Trait.ELEMENTWISE) || op.has(Trait.STORE) || op.uses().size() <= 1);
  }

  private static String prefix(ShapedType type) {
    return type.dimensions().stream().map(size -> size + "x").collect(joining());
  }
}
