package dev.irreduce.parser.internal.view;

import dev.irreduce.parser.Op;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Value;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.StandIn;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.List;

/** A change that a user has made up, with what is needed to check that it suits a program. */
public final class ChangeView implements dev.irreduce.parser.Change {
  private final Change change;
  private final Span place;
  private final List<ProgramView> owners;

  private ChangeView(Change change, Span place, ProgramView... owners) {
    this.change = change;
    this.place = place;
    this.owners = List.of(owners);
  }

  public static ChangeView of(dev.irreduce.parser.Change change) {
    return Views.own(ChangeView.class, change);
  }

  /** Wraps a change that the library has made for this value. */
  public static ChangeView of(Change change, Value at) {
    ValueView view = Views.own(ValueView.class, at);
    return new ChangeView(change, placeOf(view), view.program());
  }

  public static ChangeView erase(Op op) {
    OpView view = Views.own(OpView.class, op);
    return new ChangeView(new Change.EraseOp(view.node()), op.span(), view.program());
  }

  public static ChangeView replaceUses(Value old, Value replacement) {
    ValueView from = Views.own(ValueView.class, old);
    ValueView to = Views.own(ValueView.class, replacement);
    return new ChangeView(
        new Change.ReplaceUses(from.node(), to.node()),
        placeOf(from),
        from.program(),
        to.program());
  }

  public static ChangeView substitute(Value old, String definition) {
    ValueView view = Views.own(ValueView.class, old);
    if (definition.isBlank()) {
      throw new IllegalArgumentException("the definition that replaces " + old + " is empty");
    }
    return new ChangeView(
        new Change.Substitute(view.node(), StandIn.op(Source.encode(definition))),
        placeOf(view),
        view.program());
  }

  public static ChangeView replace(Op op, String text) {
    return new ChangeView(
        new Change.Overwrite(op.span(), Source.encode(text)),
        op.span(),
        Views.own(OpView.class, op).program());
  }

  public static ChangeView replace(Span span, String text) {
    return new ChangeView(new Change.Overwrite(span, Source.encode(text)), span);
  }

  private static Span placeOf(ValueView value) {
    return value.program().model.tokens().span(Range.of(value.node().token()));
  }

  /** The offset of what it changes. */
  public int offset() {
    return place.start();
  }

  /** The change itself, if it is about this program. */
  public Change in(Program program) {
    if (place.end() > program.source().raw().length()
        || !owners.stream().allMatch(owner -> owner.model.equals(program))) {
      throw new IllegalArgumentException(
          "a change at byte " + offset() + " is about another program");
    }
    return change;
  }
}
