package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Literal;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.StandIn;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Slot;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import dev.irreduce.parser.internal.typed.Literals;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.StandInKind;
import dev.irreduce.reducer.internal.edit.StandIns;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The edits that a person can ask for by name. Each is empty if it cannot be made on that op. */
public final class DeclaredEdits {
  private final EditContext subject;

  public DeclaredEdits(EditContext subject) {
    this.subject = subject;
  }

  /** Removes an op. Results that are used get a stand-in. */
  public Optional<Edit> delete(Op op) {
    return made(start(op, op + " is deleted").erase(op, subject).supplyUsed(op.results(), subject));
  }

  /** Replaces a value, and its op if that has no other use, by a number or by true or false. */
  public Optional<Edit> constant(Value value, String literal) {
    Optional<BigDecimal> number =
        Attribute.parse(literal) instanceof Literal parsed
            ? Literals.decimal(parsed)
            : Optional.empty();
    // A minus sign stays as it is written, since -0.0 is not zero.
    boolean zero =
        !literal.startsWith("-") && number.filter(given -> given.signum() == 0).isPresent();
    boolean one = number.filter(given -> given.compareTo(BigDecimal.ONE) == 0).isPresent();
    StandIns.Supply supply =
        subject.standIns().supply(value, zero ? StandInKind.ZERO : StandInKind.ONE);
    if (supply == null || !(supply.change() instanceof Change.Substitute substitute)) {
      return Optional.empty();
    }
    String definition = substitute.standIn().definition();
    return (zero || one ? Optional.of(definition) : Constants.respell(definition, literal))
        .map(
            text ->
                Edit.of(Edit.nameOf(value), value + " is " + literal, Edit.EVEN)
                    .add(new Change.Substitute(value, StandIn.op(text)))
                    .tag(supply.tag()))
        .flatMap(edit -> made(eraseIfSpent(value, edit)));
  }

  /** Replaces a value by another of its type. */
  public Optional<Edit> forward(Value value, Value replacement) {
    return !subject.sameType(value, replacement)
        ? Optional.empty()
        : made(
            eraseIfSpent(
                value,
                Edit.of(Edit.nameOf(value), value + " is " + replacement, Edit.EVEN)
                    .add(new Change.ReplaceUses(value, replacement))
                    .tag(
                        isDuplicate(value, replacement)
                            ? Tag.PRESERVE
                            : subject.tagger().changing(value))));
  }

  private static boolean isDuplicate(Value value, Value other) {
    Op op = value.producer();
    return op != null
        && value.index() == other.index()
        && ReuseValues.isDuplicate(op, other.producer());
  }

  private Edit.Builder eraseIfSpent(Value value, Edit.Builder edit) {
    Op op = value.producer();
    return op != null
            && op.results().stream()
                .allMatch(result -> result.equals(value) || result.uses().isEmpty())
        ? edit.erase(op, subject)
        : edit;
  }

  /** Replaces an op by the contents of one of its regions. */
  public Optional<Edit> unwrap(Op op, int region) {
    return new UnwrapRegions()
        .propose(subject).stream()
            .filter(
                edit ->
                    edit.target().equals(Edit.nameOf(op))
                        && edit.variant().equals(Integer.toString(region)))
            .findFirst();
  }

  /** Takes away an access's mask, with the operands after it. */
  public Optional<Edit> unmask(Op op) {
    int mask = op.facts().position(Setting.MASK);
    return mask < 0
        ? Optional.empty()
        : made(
            start(op, op + " has no mask")
                .addAll(op.uses().stream().skip(mask).map(Change.DropUse::new).toList())
                .tag(Tag.RELAX));
  }

  /** Adds or replaces an attribute. An empty value makes a unit attribute. */
  public Optional<Edit> setAttribute(Op op, String key, String value) {
    Tokens tokens = op.tokens();
    String entry = value.isEmpty() ? key : key + " = " + value;
    Header header = new Header(op);
    Slot old = entry(op, key);
    Change change;
    if (old != null) {
      change = Change.replace(tokens.span(old.range()), entry);
    } else if (!header.dictionaries().isEmpty()) {
      int open = header.dictionaries().get(header.dictionaries().size() - 1);
      change = insert(tokens.end(open), entry + (tokens.inside(open).isEmpty() ? "" : ", "));
    } else if (op.regions().isEmpty() || op.isGeneric()) {
      // Without a dictionary, printers put one before the types.
      int colon = tokens.find(op.body(), Kind.COLON);
      change = insert(tokens.end((colon < 0 ? op.body().to() : colon) - 1), " {" + entry + "}");
    } else if (op.has(Trait.FUNCTION) || op.has(Trait.MODULE)) {
      change =
          insert(
              tokens.start(op.regions().get(0).range().from() - 1), "attributes {" + entry + "} ");
    } else {
      change = insert(tokens.end(op.body().to() - 1), " {" + entry + "}");
    }
    return made(start(op, op + " has " + entry).add(change).tag(Tag.RELAX));
  }

  public Optional<Edit> dropAttribute(Op op, String key) {
    Slot old = entry(op, key);
    return old == null
        ? Optional.empty()
        : made(start(op, op + " has no " + key).drop(List.of(old)).tag(Tag.RELAX));
  }

  private static @Nullable Slot entry(Op op, String key) {
    return new Header(op).entryNamed(key.replace("\"", "")).map(DictionaryEntry::slot).orElse(null);
  }

  private static Change insert(int offset, String text) {
    return Change.replace(new Span(offset, offset), text);
  }

  private static Edit.Builder start(Op op, String hypothesis) {
    return Edit.of(op, hypothesis, Edit.EVEN);
  }

  private static Optional<Edit> made(Edit.Builder builder) {
    List<Edit> edits = new ArrayList<>();
    builder.into(edits);
    return edits.stream().findFirst();
  }
}
