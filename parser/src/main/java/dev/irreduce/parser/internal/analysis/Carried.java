package dev.irreduce.parser.internal.analysis;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One value that an op passes through its regions, such as a loop's {@code iter_args} entry with
 * its initial value, its yielded value and its result. These can only be removed together.
 *
 * @param inputs the operands that feed it: an initial value, and terminators' operands
 * @param outputs the region arguments and the result that receive it
 * @param initial the op's own operand among the inputs, if any
 */
public record Carried(List<Use> inputs, List<Value> outputs, @Nullable Use initial) {
  /** The {@code %b} of a bracketed {@code %a = %b} that declares this value, or null. */
  public static @Nullable Use initialOf(Value argument) {
    Op owner = argument.owner();
    if (owner == null || argument.producer() != null) {
      return null;
    }
    Tokens tokens = owner.tokens();
    int token = argument.token();
    boolean listed = tokens.is(token - 1, Kind.LPAREN) || tokens.is(token - 1, Kind.COMMA);
    if (!listed || !tokens.is(token + 1, Kind.EQUALS)) {
      return null;
    }
    return owner.usesIn(Range.of(token + 2)).stream().findFirst().orElse(null);
  }

  /** The carried value that a region argument or a result receives, or null. */
  public static @Nullable Carried into(Value output) {
    Op owner = output.owner();
    return owner == null
        ? null
        : owner.readOnce("carried by output", () -> byOutput(owner)).get(output);
  }

  private static Map<Value, Carried> byOutput(Op op) {
    Map<Value, Carried> found = new HashMap<>();
    of(op).forEach(carried -> carried.outputs().forEach(output -> found.put(output, carried)));
    return found;
  }

  /** The values that an op carries. This needs no facts: it matches lists of the same length. */
  public static List<Carried> of(Op op) {
    if (op.regions().isEmpty() || op.symbol().isPresent()) {
      return List.of();
    }
    boolean hasTwoRegions = op.regions().size() == 2;
    if (hasTwoRegions
        && (op.has(Trait.WHILE) || (!op.facts().isKnown() && !ofWhile(op).isEmpty()))) {
      return ofWhile(op);
    }
    int count = op.results().size();
    List<Value> arguments = carriedArguments(op, count);
    List<Op> exits = new ArrayList<>();
    // The first of a loop's two regions yields its condition, and not what the loop carries.
    int first = hasTwoRegions && !arguments.isEmpty() ? 1 : 0;
    for (Region region : op.regions().subList(first, op.regions().size())) {
      exits(region).stream().filter(exit -> exit.uses().size() == count).forEach(exits::add);
    }
    List<Carried> all = new ArrayList<>();
    for (int i = 0; i < count && !exits.isEmpty(); i++) {
      List<Use> inputs = new ArrayList<>();
      List<Value> outputs = new ArrayList<>(List.of(op.results().get(i)));
      Use initial = null;
      if (!arguments.isEmpty()) {
        outputs.add(arguments.get(i));
        initial =
            op.isGeneric()
                ? op.uses().get(op.uses().size() - count + i)
                : initialOf(arguments.get(i));
        inputs.add(requireNonNull(initial));
      }
      for (Op exit : exits) {
        inputs.add(exit.uses().get(i));
      }
      all.add(new Carried(inputs, outputs, initial));
    }
    return all;
  }

  private static List<Value> carriedArguments(Op op, int count) {
    List<Value> arguments = op.regions().get(0).entry().arguments();
    if (op.isGeneric()) {
      boolean loop =
          arguments.size() == count + 1
              && op.uses().size() >= count
              && !op.has(Trait.WHOLE)
              && (op.facts().setting(Setting.INDUCTION).isPresent()
                  || (!op.facts().isKnown()
                      && (op.name().endsWith("for") || op.name().endsWith("loop"))));
      return loop ? arguments.subList(1, arguments.size()) : List.of();
    }
    List<Value> bound = op.declared().stream().filter(value -> initialOf(value) != null).toList();
    return bound.size() == count ? bound : List.of();
  }

  private static List<Carried> ofWhile(Op op) {
    Region before = op.regions().get(0);
    Region after = op.regions().get(1);
    List<Op> conditions = exits(before);
    List<Op> yields = exits(after);
    int in = op.uses().size();
    int out = op.results().size();
    if (conditions.size() != 1
        || yields.size() != 1
        || before.entry().arguments().size() != in
        || yields.get(0).uses().size() != in
        || after.entry().arguments().size() != out
        || conditions.get(0).uses().size() != out + 1) {
      return List.of();
    }
    List<Carried> all = new ArrayList<>();
    for (Use initial : op.uses()) {
      int i = initial.index();
      all.add(
          new Carried(
              List.of(initial, yields.get(0).uses().get(i)),
              List.of(before.entry().arguments().get(i)),
              initial));
    }
    for (Value result : op.results()) {
      int i = result.index();
      all.add(
          new Carried(
              List.of(conditions.get(0).uses().get(i + 1)),
              List.of(result, after.entry().arguments().get(i)),
              null));
    }
    return all;
  }

  /** The terminators that leave a region. */
  public static List<Op> exits(Region region) {
    return region.blocks().stream()
        .map(Block::terminator)
        .filter(Objects::nonNull)
        .filter(exit -> exit.successors().isEmpty())
        .toList();
  }
}
