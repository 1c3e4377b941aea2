package dev.irreduce.reducer.internal.explain;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.explain.Variation.Topic;
import dev.irreduce.reducer.internal.pass.Passes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Collects the variations of one program, and holds what their makers have in common. */
final class Variations {
  private static final int WIDEST_QUOTE = 70;

  final Program program;
  final Tokens tokens;
  final EditContext context;
  final Repertoire repertoire;
  private final List<Variation> all = new ArrayList<>();

  Variations(Program program, Repertoire repertoire) {
    this.program = program;
    this.repertoire = repertoire;
    tokens = program.tokens();
    context = repertoire.contextOf(program);
  }

  /** Every change of one thing. Of two that are due in the same round, the earlier goes first. */
  static List<Variation> of(Program program, Repertoire repertoire) {
    Variations into = new Variations(program, repertoire);
    TypeVariations.addTo(into);
    ShapeVariations.addTo(into);
    OpVariations.addTo(into);
    LiteralVariations.addTo(into);
    AttributeVariations.addTo(into);
    OperandVariations.addTo(into);
    SurroundingVariations.addTo(into);
    return into.all();
  }

  List<Variation> all() {
    return List.copyOf(all);
  }

  void add(Topic topic, String label, Change... changes) {
    add(topic, label, label, List.of(changes), Variation.NO_SEQUEL);
  }

  void add(Topic topic, String label, List<? extends Change> changes) {
    add(topic, label, label, changes, Variation.NO_SEQUEL);
  }

  void add(
      Topic topic,
      String label,
      String question,
      List<? extends Change> changes,
      BiConsumer<Variations, Verdict> sequel) {
    if (!changes.isEmpty()) {
      all.add(
          new Variation(topic, label, question, () -> Rewriter.apply(program, changes), sequel));
    }
  }

  void addMade(Topic topic, String label, Supplier<Optional<Program>> maker) {
    all.add(new Variation(topic, label, label, maker, Variation.NO_SEQUEL));
  }

  /** The edits that one of the search's passes proposes for the program. */
  List<Edit> editsOf(String pass) {
    return Passes.MAIN.stream()
        .filter(each -> each.name().equals(pass))
        .findFirst()
        .orElseThrow()
        .propose(context);
  }

  /** The ops that compute something, which leaves out modules, functions and their returns. */
  List<Op> workingOps() {
    return program.ops().stream()
        .filter(op -> !op.has(Trait.MODULE) && !op.has(Trait.FUNCTION) && !op.has(Trait.RETURN))
        .toList();
  }

  /** An op's name, and its line if others have that name too. */
  String nameOf(Op op) {
    boolean alone =
        program.ops().stream().filter(each -> each.name().equals(op.name())).count() < 2;
    return quote(op.name()) + (alone ? "" : " in line " + program.source().line(op.span().start()));
  }

  /** Text of the program, short, on one line and set as code, for a sentence. */
  static String quote(String raw) {
    String line = Source.decode(raw).replaceAll("\\s+", " ").replace('`', '\'').strip();
    return "`" + Text.clip(line, WIDEST_QUOTE) + "`";
  }

  /** A value's type as the text spells it. */
  Optional<ValueType> typeOf(Value value) {
    return Optional.ofNullable(context.types().of(value));
  }

  Change replace(int token, String text) {
    return Change.replace(tokens.span(Range.of(token)), text);
  }

  static Change insert(int offset, String text) {
    return Change.replace(new Span(offset, offset), text);
  }

  /** Puts new ops before this one, or else before the op around it that allows no others. */
  Change before(Op op, List<String> lines) {
    Op place = outsideWrappers(op);
    return insert(
        place.span().start(), String.join(lineBreakAt(place), lines) + lineBreakAt(place));
  }

  Change after(Op op, String text) {
    Op place = outsideWrappers(op);
    return insert(place.span().end(), lineBreakAt(place) + text);
  }

  private String lineBreakAt(Op op) {
    return tokens.newline() + tokens.indentation(op.range().from());
  }

  private static Op outsideWrappers(Op op) {
    Op place = op;
    for (Op parent = op.parent();
        parent != null && (parent.has(Trait.WHOLE) || parent.has(Trait.WRAPPER));
        parent = parent.parent()) {
      place = parent;
    }
    return place;
  }
}
