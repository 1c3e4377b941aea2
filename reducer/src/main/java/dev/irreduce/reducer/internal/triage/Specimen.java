package dev.irreduce.reducer.internal.triage;

import dev.irreduce.oracles.internal.failure.Blame;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A file that has been reduced, and what is left of it.
 *
 * @param run the name of its run folder among the tries
 * @param pass the last of the passes that are left, or else the one in which the file failed
 * @param kinds the names of the ops that are left, but for those that any program needs
 * @param types the kinds of type that are left, such as "vector" and "float"
 * @param isStalled whether its first calls gained little
 * @param isFinished whether the reduction has nothing more to try
 */
record Specimen(
    String run,
    Finding origin,
    int ops,
    String pass,
    List<String> kinds,
    List<String> types,
    List<String> passesIf,
    boolean isStalled,
    boolean isFinished) {
  static final int FEW_OPS = 15;

  private static final List<Trait> SCAFFOLDING =
      List.of(Trait.MODULE, Trait.FUNCTION, Trait.CONSTANT, Trait.TERMINATOR, Trait.RETURN);

  private static final Map<String, Pattern> TYPES =
      Map.of(
          "integer", Pattern.compile("[\\sx<(][su]?i\\d+\\b"),
          "float", Pattern.compile("[\\sx<(][bt]?f\\d+"),
          "index", Pattern.compile("[\\sx<(]index\\b"),
          "vector", Pattern.compile("\\bvector<"),
          "tensor", Pattern.compile("\\btensor<"),
          "memref", Pattern.compile("\\bmemref<"),
          "complex", Pattern.compile("\\bcomplex<"),
          "scalable", Pattern.compile("\\[\\d+]x"),
          "dynamic", Pattern.compile("[?*]x"),
          "rank 0", Pattern.compile("\\b(vector|tensor|memref)<[a-z!]"));

  /** A call mostly just keeps a value alive, so it counts only if nothing else is left. */
  static List<String> kindsIn(Program program) {
    List<Op> own =
        program.ops().stream().filter(op -> SCAFFOLDING.stream().noneMatch(op::seems)).toList();
    boolean allAreCalls = own.stream().allMatch(op -> op.seems(Trait.CALL));
    return own.stream()
        .filter(op -> allAreCalls || !op.seems(Trait.CALL))
        .map(Op::name)
        .distinct()
        .sorted()
        .toList();
  }

  static List<String> typesIn(Program program) {
    return TYPES.entrySet().stream()
        .filter(type -> type.getValue().matcher(program.source().raw()).find())
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  /** Whether its ops say something about the bug. A rough result still has many that do not. */
  boolean isTelling() {
    return ops <= FEW_OPS || (isFinished && !isStalled);
  }

  Specimen finished() {
    return new Specimen(run, origin, ops, pass, kinds, types, passesIf, isStalled, true);
  }

  Blame blame() {
    return origin.sighting().failure();
  }
}
