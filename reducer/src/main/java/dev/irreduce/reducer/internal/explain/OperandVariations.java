package dev.irreduce.reducer.internal.explain;

import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.StandInKind;
import dev.irreduce.reducer.internal.edit.StandIns;
import dev.irreduce.reducer.internal.explain.Variation.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Varies where operands come from, and whether results are used. */
final class OperandVariations {
  /** How far back to look for another value of a type. */
  static final int NEAREST_VALUES = 50;

  /** Holds the place of a stand-in until that is made. It never reaches a variant's text. */
  private static final String PLACEHOLDER = "reduce.placeholder";

  private static final List<String> NUMBERS = List.of("1", "4", "0");

  /** As the bounds and step of a loop, these give whole trips. No operand is 0 but the first. */
  private static final List<String> ALL_CONSTANT = List.of("0", "8", "2", "1");

  private final Variations into;

  private OperandVariations(Variations into) {
    this.into = into;
  }

  static void addTo(Variations into) {
    OperandVariations maker = new OperandVariations(into);
    for (Op op : into.workingOps()) {
      maker.unused(op);
      op.uses().forEach(maker::vary);
      maker.allAtOnce(op);
    }
  }

  /** For ops that have just been put into a function, and so can now read arguments. */
  static void addArguments(Variations into) {
    OperandVariations maker = new OperandVariations(into);
    into.workingOps().forEach(op -> op.uses().forEach(maker::argument));
  }

  /** Multiplies each operand that is a whole number, if that gives another whole number. */
  static void scaleConstants(Variations into, double factor) {
    OperandVariations maker = new OperandVariations(into);
    for (Op op : into.workingOps()) {
      for (Use use : op.uses()) {
        double scaled = Constants.integer(use.value()).orElse(0) * factor;
        if (factor != 1 && scaled != 0 && scaled == (int) scaled) {
          maker.constant(maker.topicOf(use), use, Integer.toString((int) scaled));
        }
      }
    }
  }

  private Topic topicOf(Use use) {
    Op op = use.op();
    String role =
        op.has(Trait.LOOP) && use.index() < 3
            ? List.of("The lower bound", "The upper bound", "The step").get(use.index())
            : "Operand " + use.index();
    return new Topic(
        role + " of " + into.nameOf(op) + " (" + Variations.quote(use.value().name()) + ")",
        op.has(Trait.TERMINATOR) ? 0.6 : 0.4,
        // Operands are many, and the facts may say which of them decide what the op does.
        op.facts().list(Setting.SENSITIVE).contains("" + use.index()) ? 0.7 : 1);
  }

  private void vary(Use use) {
    Topic topic = topicOf(use);
    Value value = use.value();
    Op producer = value.producer();
    boolean shared = value.uses().size() > 1;
    boolean isConstant = producer != null && producer.has(Trait.CONSTANT);
    // A constant that has no other use is varied where it stands.
    List<String> numbers = shared || !isConstant ? NUMBERS : List.of();
    if (producer != null) {
      argument(use);
    }
    numbers.stream().limit(1).forEach(number -> constant(topic, use, number));
    if (shared && producer != null && !isConstant) {
      secondProducer(topic, use, producer);
    }
    into.context.scopes().visibleAt(use.op(), NEAREST_VALUES).stream()
        .filter(other -> !other.equals(value) && into.context.sameType(other, value))
        .limit(1)
        .forEach(
            other ->
                into.add(
                    topic,
                    "with " + Variations.quote(other.name()),
                    new Change.ReplaceUse(use, other)));
    numbers.stream().skip(1).forEach(number -> constant(topic, use, number));
    if (producer == null) {
      into.addMade(topic, "with a fresh value", () -> withStandIns(List.of(use), StandInKind.ANY));
    }
    if (producer == null && shared) {
      argument(use);
    }
  }

  private void secondProducer(Topic topic, Use use, Op producer) {
    if (producer.results().size() == 1 && producer.regions().isEmpty()) {
      String copy = into.tokens.text(new Range(producer.nameToken(), producer.body().to()));
      into.add(
          topic,
          "with the result of a second " + Variations.quote(producer.name()),
          defining(List.of(use), List.of(copy)));
    }
  }

  private void argument(Use use) {
    into.addMade(
        topicOf(use),
        "with a new function argument",
        () -> withStandIns(List.of(use), StandInKind.ARGUMENT));
  }

  private void constant(Topic topic, Use use, String number) {
    if (Constants.integer(use.value()).equals(OptionalLong.of(Long.parseLong(number)))) {
      return;
    }
    for (String constant : into.repertoire.constants(into.context, use.value(), number)) {
      into.add(
          topic,
          "with the constant " + Variations.quote(number),
          defining(List.of(use), List.of(constant)));
    }
  }

  /** A compiler may fold an op only if all its operands are constants, or if two are the same. */
  private void allAtOnce(Op op) {
    List<Use> uses = op.uses();
    if (uses.size() < 2) {
      return;
    }
    Topic topic = new Topic("All operands of " + into.nameOf(op), 0.5, 1);
    List<String> numbers =
        uses.stream()
            .map(use -> ALL_CONSTANT.get(Math.min(use.index(), ALL_CONSTANT.size() - 1)))
            .toList();
    List<String> constants =
        uses.stream()
            .flatMap(
                use ->
                    into
                        .repertoire
                        .constants(into.context, use.value(), numbers.get(use.index()))
                        .stream()
                        .limit(1))
            .toList();
    if (constants.size() == uses.size()) {
      into.add(
          topic,
          "with the constants " + Variations.quote(String.join(", ", numbers)),
          defining(uses, constants));
    }
    if (uses.stream().map(Use::value).distinct().count() < uses.size()) {
      into.addMade(
          topic,
          "with a new function argument for each",
          () -> withStandIns(uses, StandInKind.ARGUMENT));
    }
  }

  /** Has the function return something else in place of the op's results. */
  private void unused(Op op) {
    List<Use> uses = op.results().stream().flatMap(result -> result.uses().stream()).toList();
    if (!uses.isEmpty() && uses.stream().allMatch(use -> use.op().has(Trait.RETURN))) {
      List<Edit> edits = new ArrayList<>();
      Edit.of(op, "", 0).supplyUsed(op.results(), into.context).into(edits);
      Topic topic = new Topic("The result of " + into.nameOf(op), 0.3, 1);
      edits.forEach(edit -> into.add(topic, "if it is unused", edit.changes()));
    }
  }

  /** Makes each use read the result of a new op. */
  private List<Change> defining(List<Use> uses, List<String> definitions) {
    List<Change> changes = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    int number = 0;
    for (int i = 0; i < uses.size(); i++) {
      String name;
      do {
        name = "%new" + number++;
      } while (into.tokens.text().contains(name));
      lines.add(name + " = " + definitions.get(i));
      changes.add(into.replace(uses.get(i).token(), name));
    }
    changes.add(into.before(uses.get(0).op(), lines));
    return changes;
  }

  /** Stand-ins replace whole values, so each use first gets a value of its own to be replaced. */
  private Optional<Program> withStandIns(List<Use> uses, StandInKind kind) {
    List<String> placeholders =
        uses.stream()
            .flatMap(use -> into.typeOf(use.value()).stream())
            .map(type -> '"' + PLACEHOLDER + "\"() : () -> (" + type.text() + ")")
            .toList();
    if (placeholders.size() < uses.size()) {
      return Optional.empty();
    }
    return Rewriter.apply(into.program, defining(uses, placeholders))
        .flatMap(
            detached -> {
              StandIns standIns = into.repertoire.contextOf(detached).standIns();
              Edit.Builder edit = Edit.of("", "", 0);
              for (Op op : detached.ops()) {
                if (op.name().equals(PLACEHOLDER)) {
                  edit.add(new Change.EraseOp(op))
                      .supply(standIns.supply(op.results().get(0), kind));
                }
              }
              List<Edit> edits = new ArrayList<>();
              edit.into(edits);
              return edits.stream().findFirst().flatMap(e -> Rewriter.apply(detached, e.changes()));
            });
  }
}
