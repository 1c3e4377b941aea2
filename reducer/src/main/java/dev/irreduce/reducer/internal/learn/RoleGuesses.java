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
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Guesses an op's role from where its examples stand and from what they have in common. */
final class RoleGuesses {
  private static final Pattern ENDING_NAME =
      Pattern.compile("(?i).*(yield|return|terminator|output|condition|unreachable).*");

  /** What fewer examples than this have in common may well be chance. */
  private static final int ENOUGH = 3;

  private RoleGuesses() {}

  static List<Guess> of(String name, List<Op> ops) {
    List<Guess> guesses = new ArrayList<>();
    String seen = "From the input (" + ops.size() + " seen): ";
    boolean ends =
        ops.stream().allMatch(RoleGuesses::isLast)
            && (ops.stream().anyMatch(RoleGuesses::mustEndItsBlock)
                || (ENDING_NAME.matcher(name).matches() && ops.get(0).results().isEmpty()));
    if (ends) {
      String traits = name.endsWith("yield") ? "terminator implicit" : "terminator";
      guesses.add(Guess.of(name, traits, seen + "it always ends its block."));
    } else if (ops.stream()
        .anyMatch(op -> op.results().isEmpty() && op.regions().isEmpty() && !isLast(op))) {
      guesses.add(Guess.of(name, "ordinary", seen + "other ops follow it."));
    }
    if (ops.stream().anyMatch(RoleGuesses::counts)) {
      guesses.add(Guess.of(name, "induction=last|'index'", seen + "it counts, like a loop."));
    }
    ops.stream()
        .filter(op -> FunctionSignature.of(op) != null)
        .flatMap(Op::blocks)
        .map(Block::terminator)
        .filter(exit -> exit != null && exit.name().matches("[\\w.]*return"))
        .findFirst()
        .map(exit -> exit.isGeneric() ? exit.name() : exit.tokens().text(exit.nameToken()))
        .ifPresent(
            exit -> guesses.add(Guess.of(name, "returns=" + exit, seen + "its body ends so.")));
    Set<String> parents = ends || ops.size() < ENOUGH ? Set.of() : parentsOf(ops);
    if (!parents.isEmpty()) {
      guesses.add(
          Guess.of(name, "inside=" + String.join(",", parents), seen + "it stands nowhere else."));
    }
    Set<String> keys = ops.size() < ENOUGH ? Set.of() : commonAttributes(ops);
    if (!keys.isEmpty()) {
      guesses.add(
          Guess.of(name, "requires=" + String.join(",", keys), seen + "it always has these."));
    }
    return guesses;
  }

  private static boolean isLast(Op op) {
    List<Op> siblings = op.block().ops();
    return siblings.get(siblings.size() - 1).equals(op);
  }

  /** A block needs a terminator if it has siblings, or is in a function or an op with results. */
  private static boolean mustEndItsBlock(Op last) {
    Op parent = last.parent();
    return parent != null
        && last.results().isEmpty()
        && last.regions().isEmpty()
        && (last.block().region().blocks().size() > 1
            || FunctionSignature.of(parent) != null
            || !parent.results().isEmpty());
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
