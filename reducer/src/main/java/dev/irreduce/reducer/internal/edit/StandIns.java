package dev.irreduce.reducer.internal.edit;

import dev.irreduce.oracles.Tag;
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
import dev.irreduce.parser.internal.model.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds new values to take the place of those whose producers go. */
public final class StandIns {
  private static final List<StandInKind> BY_NEUTRALITY =
      List.of(
          StandInKind.ARGUMENT,
          StandInKind.ONE,
          StandInKind.ZERO,
          StandInKind.ANY,
          StandInKind.POISON);

  private final Program program;
  private final EditPolicy knowledge;
  private final Types types;
  private final Tagger tagger;
  private final Map<Region, Optional<FunctionSignature>> hosts = new HashMap<>();

  /** A change that supplies a value, and its tag. */
  public record Supply(Change change, Tag tag) {}

  StandIns(Program program, EditPolicy knowledge, Types types, Tagger tagger) {
    this.program = program;
    this.knowledge = knowledge;
    this.types = types;
    this.tagger = tagger;
  }

  /** Whether a function's arguments and results must stay, because something outside calls it. */
  public boolean isFrozen(Op function) {
    return knowledge.isFrozen(function, program.facts());
  }

  /** The function that could take a new argument in place of this value, callers aside; or null. */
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

  /** The most neutral stand-in that the oracle can judge, or null. */
  public @Nullable Supply best(Value value) {
    return BY_NEUTRALITY.stream()
        .filter(knowledge::trusts)
        .map(repair -> supply(value, repair))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** A stand-in of one kind, or null. Only functions that nothing calls gain arguments. */
  public @Nullable Supply supply(Value value, StandInKind repair) {
    FunctionSignature host = host(value);
    return supply(
        value,
        repair,
        host != null
                && host.op().referrers().stream().allMatch(use -> use.op().has(Trait.NAMES_SYMBOL))
            ? host
            : null);
  }

  /** A stand-in of one kind, or null; {@code host} is the function that may gain an argument. */
  public @Nullable Supply supply(
      Value value, StandInKind repair, @Nullable FunctionSignature host) {
    ValueType type = types.of(value);
    StandIn standIn =
        type == null
            ? null
            : switch (repair) {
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
        repair == StandInKind.ZERO || repair == StandInKind.ONE
            ? tagger.changing(value)
            : Tag.RELAX;
    return knowledge.allows(tag) ? new Supply(new Change.Substitute(value, standIn), tag) : null;
  }

  /** Whether a function of this kind can take an argument of this type. */
  public static boolean accepts(Op function, String typeKey) {
    return function.facts().setting(Setting.NO_ARGUMENT).filter(typeKey::matches).isEmpty();
  }

  private @Nullable StandIn spelled(
      Template.Purpose purpose, ValueType type, @Nullable FunctionSignature host) {
    String text = knowledge.spellings().spell(purpose, type, types);
    if (text == null || !text.contains(StandIn.ARGUMENT)) {
      return text == null ? null : StandIn.op(text);
    }
    return host == null ? null : new StandIn(text, host, Spellings.element(type, types));
  }
}
