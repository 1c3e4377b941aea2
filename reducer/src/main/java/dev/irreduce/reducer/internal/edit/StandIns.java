package dev.irreduce.reducer.internal.edit;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.BlockGraph;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.StandIn;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Template;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds stand-ins: new values that replace those whose producers are removed. */
public final class StandIns {
  /** An argument comes first, as the compiler cannot fold it away. One folds less than zero. */
  private static final List<StandInKind> PREFERRED =
      List.of(
          StandInKind.ARGUMENT,
          StandInKind.ONE,
          StandInKind.ZERO,
          StandInKind.ANY,
          StandInKind.POISON);

  private static final Pattern CONDITION = Pattern.compile("i1|\\w+<i1>");

  private final Program program;
  private final EditPolicy policy;
  private final Types types;
  private final Tagger tagger;
  private final Map<Region, Optional<FunctionSignature>> hosts = new HashMap<>();

  /** A change that supplies a value, and its tag. */
  public record Supply(Change change, Tag tag) {}

  StandIns(Program program, EditPolicy policy, Types types, Tagger tagger) {
    this.program = program;
    this.policy = policy;
    this.types = types;
    this.tagger = tagger;
  }

  /** Whether a function's arguments and results must stay, because something outside calls it. */
  public boolean isFrozen(Op function) {
    return policy.isFrozen(function, program.facts());
  }

  /** The function that could take this value as an argument if nothing called it, or null. */
  public @Nullable FunctionSignature host(Value value) {
    Op place = value.producer();
    Block block = value.block();
    if (place == null && block != null && !block.ops().isEmpty()) {
      place = block.ops().get(0);
    }
    if (place == null) {
      return null;
    }
    Op inner = place;
    return hosts
        .computeIfAbsent(
            inner.block().region(),
            region ->
                Optional.ofNullable(FunctionSignature.around(inner))
                    .filter(function -> function.canGrow() && !isFrozen(function.op())))
        .orElse(null);
  }

  /** The preferred stand-in among those whose tag the oracle can judge, or null. */
  public @Nullable Supply best(Value value) {
    return PREFERRED.stream()
        .filter(policy::trusts)
        .map(kind -> supply(value, kind))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** A stand-in of one kind, or null. Only functions that nothing calls gain arguments. */
  public @Nullable Supply supply(Value value, StandInKind kind) {
    FunctionSignature host = host(value);
    return supply(
        value,
        kind,
        host != null
                && host.op().referrers().stream().allMatch(use -> use.op().has(Trait.NAMES_SYMBOL))
            ? host
            : null);
  }

  /** A stand-in of one kind, or null; {@code host} is the function that may gain an argument. */
  public @Nullable Supply supply(Value value, StandInKind kind, @Nullable FunctionSignature host) {
    ValueType type = types.of(value);
    StandIn standIn =
        type == null || (CONDITION.matcher(type.key()).matches() && makesALoopEndless(value, kind))
            ? null
            : switch (kind) {
              case ARGUMENT ->
                  host != null && accepts(host.op(), type.key())
                      ? StandIn.argument(host, type.text())
                      : null;
              case ZERO -> spelled(Template.Purpose.ZERO, type, host);
              case ONE -> spelled(Template.Purpose.ONE, type, host);
              case ANY -> spelled(Template.Purpose.ANY, type, host);
              case POISON -> spelled(Template.Purpose.POISON, type, host);
            };
    if (standIn == null) {
      return null;
    }
    Tag tag =
        kind == StandInKind.ZERO || kind == StandInKind.ONE ? tagger.changing(value) : Tag.RELAX;
    return policy.allows(tag) ? new Supply(new Change.Substitute(value, standIn), tag) : null;
  }

  /** Whether a loop that tests this condition would never end if it were this constant. */
  private static boolean makesALoopEndless(Value condition, StandInKind kind) {
    if (kind != StandInKind.ONE && kind != StandInKind.ZERO) {
      return false;
    }
    boolean isTrue = kind == StandInKind.ONE;
    return condition.uses().stream()
        .filter(use -> use.index() == 0 && use.op().equals(use.op().block().terminator()))
        .map(Use::op)
        .anyMatch(
            exit ->
                exit.successors().size() == 2
                    ? BlockGraph.isInALoop(exit.successors().get(isTrue ? 0 : 1))
                        && !BlockGraph.isInALoop(exit.successors().get(isTrue ? 1 : 0))
                    : isTrue && endsTheTestOfAWhile(exit));
  }

  private static boolean endsTheTestOfAWhile(Op exit) {
    Op loop = exit.parent();
    return loop != null
        && loop.has(Trait.WHILE)
        && exit.block().region().equals(loop.regions().get(0));
  }

  /** Whether a function of this kind can take an argument of this type. */
  public static boolean accepts(Op function, String typeKey) {
    return function.facts().setting(Setting.NO_ARGUMENT).filter(typeKey::matches).isEmpty();
  }

  private @Nullable StandIn spelled(
      Template.Purpose purpose, ValueType type, @Nullable FunctionSignature host) {
    String text = policy.spellings().spell(purpose, type, types);
    if (text == null || !text.contains(StandIn.ARGUMENT)) {
      return text == null ? null : StandIn.op(text);
    }
    return host == null ? null : new StandIn(text, host, Spellings.element(type, types));
  }
}
