package dev.irreduce.reducer.internal.ablate;

import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Scopes;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.io.Yaml;
import dev.irreduce.reducer.internal.pass.DeclaredEdits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies the edits that a manifest lists for one variant, in order. Their lines and names refer to
 * the base, and not to the text after earlier edits.
 */
final class EditScript {
  private static final List<String> KINDS =
      List.of(
          "delete", "constant", "forward", "unwrap", "unmask", "set_attribute", "drop_attribute");
  private static final Pattern LINE = Pattern.compile("(?:line[ :]*)?(\\d{1,9})");
  private static final Pattern LITERAL =
      Pattern.compile("-?\\d+(\\.\\d*)?([eE][-+]?\\d+)?|true|false");

  private final Program base;
  private final EditPolicy knowledge;
  private final List<Edit> made = new ArrayList<>();
  private Program program;

  /** An op of the base, and one of its values if the edit named that. */
  private record Pick(Op op, @Nullable Value value) {}

  EditScript(Program base) {
    this.base = base;
    program = base;
    // A kernel is launched with the same arguments whatever a variant declares.
    knowledge = new EditPolicy(base, EnumSet.allOf(Tag.class), true);
  }

  Program program() {
    return program;
  }

  List<Edit> made() {
    return made;
  }

  void apply(Yaml edit) {
    edit.withKeys(
        Stream.concat(
                KINDS.stream(),
                Stream.of("line", "nth", "value", "to", "operand", "region", "name"))
            .toArray(String[]::new));
    List<String> kinds = KINDS.stream().filter(kind -> edit.find(kind).isPresent()).toList();
    if (kinds.size() != 1) {
      throw edit.error("an edit has exactly one of " + String.join(", ", KINDS));
    }
    String kind = kinds.get(0);
    int before = made.size();
    // Last first, so that users and inner ops go before what they depend on.
    List<Pick> picks = new ArrayList<>(pick(edit.get(kind), edit));
    Collections.reverse(picks);
    for (Pick pick : picks) {
      Op op =
          program.ops().stream()
              .filter(each -> each.origin() == pick.op().origin())
              .findFirst()
              .orElse(null);
      if (op != null) {
        String where = pick.op() + " on line " + line(pick.op());
        Edit change =
            make(kind, edit, op, pick.value())
                .orElseThrow(
                    () ->
                        edit.get(kind)
                            .error(
                                "cannot apply " + kind + " to " + where + ": " + obstacle(kind)));
        program =
            Rewriter.apply(program, change.changes())
                .filter(edited -> edited.faults().size() <= program.faults().size())
                .orElseThrow(
                    () ->
                        edit.get(kind)
                            .error("applying " + kind + " to " + where + " leaves malformed IR"));
        made.add(change);
      }
    }
    if (made.size() == before) {
      throw edit.get(kind).error("an earlier edit has removed this");
    }
  }

  private Optional<Edit> make(String kind, Yaml edit, Op op, @Nullable Value named) {
    DeclaredEdits edits = new DeclaredEdits(new EditContext(program, knowledge));
    Optional<Value> value =
        valuesOf(op)
            .filter(
                each ->
                    named == null
                        ? each.producer() != null && !each.uses().isEmpty()
                        : each.name().equals(named.name()))
            .findFirst();
    return switch (kind) {
      case "delete" -> edits.delete(op);
      case "constant" -> value.flatMap(old -> edits.constant(old, literal(edit)));
      case "forward" ->
          value.flatMap(
              old ->
                  sources(edit, op)
                      .flatMap(source -> edits.forward(old, source).stream())
                      .findFirst());
      case "unwrap" -> edits.unwrap(op, edit.find("region").map(Yaml::number).orElse(0));
      case "unmask" -> edits.unmask(op);
      case "set_attribute" ->
          edits.setAttribute(
              op, Source.encode(edit.get("name").text()), Source.encode(edit.textOf("value")));
      default -> edits.dropAttribute(op, Source.encode(edit.get("name").text()));
    };
  }

  private static String obstacle(String kind) {
    return switch (kind) {
      case "delete" -> "a result is used, and no stand-in of its type is known";
      case "constant" -> "it has no used result, or no such constant of that type is known";
      case "forward" -> "it has no used result, or no such value of the same type";
      case "unwrap" -> "it has no such region that could stand in its place";
      case "unmask" -> "the dialect facts name no mask that it has";
      default -> "it has no such attribute between braces";
    };
  }

  private static String literal(Yaml edit) {
    Optional<Yaml> value = edit.find("value");
    if (value.filter(given -> !LITERAL.matcher(given.text()).matches()).isPresent()) {
      throw value.orElseThrow().error("expected a number, true or false");
    }
    return value.map(Yaml::text).orElse("0");
  }

  /** The values that may replace the result: the one that the edit names, or else each operand. */
  private static Stream<Value> sources(Yaml edit, Op op) {
    if (edit.find("to").isPresent()) {
      return new Scopes()
          .visibleAt(op, Integer.MAX_VALUE).stream()
              .filter(value -> value.name().equals(edit.textOf("to")));
    }
    Optional<Integer> operand = edit.find("operand").map(Yaml::number);
    return op.uses().stream()
        .filter(use -> operand.filter(index -> index != use.index()).isEmpty())
        .map(Use::value);
  }

  private static Stream<Value> valuesOf(Op op) {
    return Stream.concat(
        op.results().stream(), op.blocks().flatMap(block -> block.arguments().stream()));
  }

  private List<Pick> pick(Yaml selector, Yaml edit) {
    String word = selector.text().strip();
    Matcher number = LINE.matcher(word);
    Optional<Integer> line =
        number.matches()
            ? Optional.of(Integer.parseInt(number.group(1)))
            : edit.find("line").map(Yaml::number);
    List<Pick> picks = new ArrayList<>();
    for (Op op : base.ops()) {
      if (line.filter(wanted -> wanted != line(op)).isPresent()) {
        continue;
      }
      if (word.startsWith("%")) {
        valuesOf(op)
            .filter(
                value ->
                    value.name().equals(word)
                        || (value.groupName().equals(word) && value.index() == 0))
            .forEach(value -> picks.add(new Pick(op, value)));
      } else if (op.name().equals(word) || (number.matches() && picks.isEmpty())) {
        picks.add(new Pick(op, null));
      }
    }
    Optional<Yaml> nth = edit.find("nth");
    if (picks.isEmpty()) {
      throw selector.error(
          number.matches()
              ? "no op starts on line " + number.group(1)
              : "there is no "
                  + (word.startsWith("%") ? "value " : "op ")
                  + word
                  + line.map(at -> " on line " + at).orElse(""));
    }
    if (nth.isPresent()) {
      int index = nth.orElseThrow().number();
      if (index < 1 || index > picks.size()) {
        throw nth.orElseThrow().error("nth must be from 1 to " + picks.size());
      }
      return List.of(picks.get(index - 1));
    }
    if (word.startsWith("%") && picks.size() > 1) {
      throw selector.error(
          word
              + " is defined on lines "
              + picks.stream().map(pick -> "" + line(pick.op())).collect(joining(", "))
              + "; add 'line'");
    }
    return picks;
  }

  private int line(Op op) {
    return base.source().line(op.span().start());
  }
}
