package dev.irreduce.reducer.internal.learn;

import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Guesses an op's role from where its examples stand and from what they have in common. */
final class RoleGuesses {
  private static final Pattern ENDING_NAME =
      Pattern.compile("(?i).*(yield|return|terminator|output|condition|unreachable).*");
  private static final Pattern CONSTANT_NAME = Pattern.compile("(?i).*[._](const(ant)?|literal)");

  /** What fewer examples than this have in common may well be chance. */
  private static final int ENOUGH = 3;

  private final String name;
  private final List<Op> ops;
  private final List<Guess> guesses = new ArrayList<>();

  private RoleGuesses(String name, List<Op> ops) {
    this.name = name;
    this.ops = ops;
  }

  /** The guesses about the op of this name, given the examples of all ops by their names. */
  static List<Guess> of(String name, Map<String, List<Op>> examples) {
    RoleGuesses roles = new RoleGuesses(name, examples.getOrDefault(name, List.of()));
    roles.guessPlace();
    roles.guessFunction();
    roles.guessJump(examples);
    roles.guessValues();
    return roles.guesses;
  }

  private void add(String facts, String reason) {
    guesses.add(Guess.of(name, facts, "From the input (" + ops.size() + " seen): " + reason));
  }

  private void guessPlace() {
    if (ops.stream().allMatch(RoleGuesses::isLast)
        && (ops.stream().anyMatch(RoleGuesses::mustEndItsBlock)
            || (ENDING_NAME.matcher(name).matches() && ops.get(0).results().isEmpty()))) {
      // A printer leaves an implicit terminator out whenever it has no operands.
      boolean implicit =
          name.endsWith("yield")
              && ops.stream().allMatch(op -> op.isGeneric() || !op.uses().isEmpty());
      if (ops.stream().allMatch(RoleGuesses::leavesAFunction)) {
        add("return", "it always ends a function.");
      } else {
        add(implicit ? "terminator implicit" : "terminator", "it always ends its block.");
      }
      if (ops.stream()
          .anyMatch(op -> op.blocks().anyMatch(block -> !block.arguments().isEmpty()))) {
        add("whole", "its regions say how the op around it combines values.");
      }
      return;
    }
    List<Op> plain =
        ops.stream().filter(op -> op.results().isEmpty() && op.regions().isEmpty()).toList();
    if (!plain.stream().allMatch(RoleGuesses::isLast)) {
      add("ordinary", "other ops follow it.");
    } else if (plain.stream().anyMatch(op -> !op.isGeneric() && !op.uses().isEmpty())) {
      add("ordinary", "the op around it has no results to pass its operands to.");
    }
    Set<String> parents = ops.size() < ENOUGH ? Set.of() : parentsOf(ops);
    if (!parents.isEmpty()) {
      add("inside=" + String.join(",", parents), "it stands nowhere else.");
    }
  }

  private void guessFunction() {
    List<FunctionSignature> functions =
        ops.stream().map(FunctionSignature::of).filter(Objects::nonNull).toList();
    functions.stream()
        .flatMap(function -> function.op().blocks())
        .map(Block::terminator)
        .filter(exit -> exit != null && exit.successors().isEmpty())
        .filter(exit -> exit.name().matches("[\\w.]+") && !exit.name().endsWith("unreachable"))
        .findFirst()
        .map(exit -> exit.isGeneric() ? exit.name() : exit.tokens().text(exit.nameToken()))
        .ifPresent(exit -> add("function returns=" + exit, "its body ends so."));
    functions.stream()
        .filter(function -> !function.hasBody() && !function.op().isGeneric())
        .findFirst()
        .map(FunctionSignature::op)
        .ifPresent(
            op ->
                add(
                    "declaration=" + name + (FunctionSignature.isPrivate(op) ? ",private" : ""),
                    "it is written so without a body."));
  }

  /** A branch's jump is the op of its dialect that has one edge, and no condition. */
  private void guessJump(Map<String, List<Op>> examples) {
    if (ops.get(0).successors().isEmpty()) {
      return;
    }
    String dialect = FactTable.dialectOf(name);
    examples.entrySet().stream()
        .filter(other -> FactTable.dialectOf(other.getKey()).equals(dialect))
        .filter(other -> other.getValue().stream().allMatch(RoleGuesses::onlyJumps))
        .findFirst()
        .ifPresent(jump -> add("jump=" + jump.getKey(), "that op only leads to another block."));
  }

  private static boolean onlyJumps(Op op) {
    return op.successors().size() == 1
        && op.uses().size() == op.successors().get(0).block().arguments().size();
  }

  private void guessValues() {
    if (ops.stream().anyMatch(RoleGuesses::counts)) {
      add("induction=last|'index'", "it counts, like a loop.");
    }
    if (TypeGuesses.few(ops).stream().allMatch(RoleGuesses::usesOnlyItsArguments)
        && ops.size() >= ENOUGH) {
      add("closed", "its regions use no outer value.");
    }
    if (CONSTANT_NAME.matcher(name).matches()
        && ops.stream().allMatch(op -> op.uses().isEmpty() && op.results().size() == 1)) {
      add("constant", "it is named so, and has no operands.");
    }
    Set<String> keys = ops.size() < ENOUGH ? Set.of() : commonAttributes(ops);
    if (!keys.isEmpty()) {
      add("requires=" + String.join(",", keys), "it always has these.");
    }
  }

  private static boolean usesOnlyItsArguments(Op op) {
    return op.symbol().isEmpty()
        && !counts(op)
        && op.blocks().anyMatch(block -> !block.arguments().isEmpty())
        && op.blocks()
            .flatMap(block -> block.ops().stream())
            .allMatch(
                inner ->
                    inner.regions().isEmpty()
                        && inner.uses().stream()
                            .allMatch(use -> op.body().contains(use.value().token())));
  }

  private static boolean leavesAFunction(Op op) {
    return op.successors().isEmpty()
        && op.parent() != null
        && FunctionSignature.of(op.parent()) != null;
  }

  private static boolean isLast(Op op) {
    List<Op> siblings = op.block().ops();
    return siblings.get(siblings.size() - 1).equals(op);
  }

  /**
   * A block needs a terminator if it has siblings, or gives a function, global or op its values.
   */
  private static boolean mustEndItsBlock(Op last) {
    Op parent = last.parent();
    if (parent == null || !last.results().isEmpty() || last.symbol().isPresent()) {
      return false;
    }
    return !parent.results().isEmpty()
        || (last.regions().isEmpty()
            && (last.block().region().blocks().size() > 1
                || FunctionSignature.of(parent) != null
                || (parent.symbol().isPresent() && !last.uses().isEmpty())));
  }

  /** Whether the op's text reads like {@code %i = %low to %high}. */
  static boolean counts(Op op) {
    if (op.regions().isEmpty() || op.declared().isEmpty()) {
      return false;
    }
    int variable = op.declared().get(0).token();
    int equals =
        op.tokens().is(variable - 1, Kind.LPAREN) ? op.tokens().after(variable - 1) : variable + 1;
    return op.tokens().is(equals, Kind.EQUALS)
        && op.tokens().is(op.tokens().after(equals + 1), "to");
  }

  /**
   * The ops around the examples, if each is of the same dialect, and either holds nothing else or
   * has a like name, as {@code sections} and {@code section} do.
   */
  private static Set<String> parentsOf(List<Op> ops) {
    Set<String> parents = new TreeSet<>();
    for (Op op : ops) {
      String parent = Objects.requireNonNullElse(op.parent(), op).name();
      if (parent.equals(op.name())
          || !parent.matches("[\\w.]+")
          || !FactTable.dialectOf(parent).equals(FactTable.dialectOf(op.name()))
          || !(op.block().ops().size() == 1
              || parent.startsWith(op.name())
              || op.name().startsWith(parent))) {
        return Set.of();
      }
      parents.add(parent);
    }
    return parents;
  }

  /** A key with a dialect's prefix is left out, as it is not part of the op's definition. */
  static Set<String> commonAttributes(List<Op> ops) {
    Set<String> keys = new TreeSet<>(keysOf(ops.get(0)));
    keys.removeIf(key -> !key.matches("\\w+") || Header.isStructural(key));
    for (int i = 1; i < ops.size() && !keys.isEmpty(); i++) {
      keys.retainAll(keysOf(ops.get(i)));
    }
    return keys;
  }

  private static List<String> keysOf(Op op) {
    return new Header(op).entries().stream().map(DictionaryEntry::key).toList();
  }
}
