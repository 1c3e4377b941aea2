package dev.irreduce.reducer.internal.stage;

import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Slot;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/** What a candidate must be to get a call: well formed, and with all that the user wants kept. */
public final class Requirements {
  private final List<Pattern> patterns;

  /** Whether to refuse {@link LikelyDrift}. */
  private final boolean careful;

  /** By origin. */
  private final IntObjectHashMap<List<Pattern>> kept = new IntObjectHashMap<>();

  private final IntObjectHashMap<String> signatures = new IntObjectHashMap<>();

  public Requirements(Program input, List<Pattern> keep, boolean keepSignatures, boolean careful) {
    this.careful = careful;
    patterns = keep;
    Types types = new Types(input);
    for (Op op : input.ops()) {
      List<Pattern> matching = matching(op);
      if (!matching.isEmpty()) {
        kept.put(op.origin(), matching);
      }
      FunctionSignature function = keepSignatures ? FunctionSignature.of(op) : null;
      if (function != null && !FunctionSignature.isPrivate(op)) {
        signatures.put(op.origin(), describe(function, types));
      }
    }
  }

  /** Whether a pattern of {@code --keep} selects an op. */
  public static boolean matches(Pattern pattern, Op op) {
    return pattern.matcher(op.header()).find() || pattern.matcher(op.name()).find();
  }

  /** Whether the user asked for this op to stay. */
  public boolean isKept(Op op) {
    return kept.containsKey(op.origin());
  }

  boolean areMetBy(Program candidate, Program parent, EditPolicy policy, boolean isProbe) {
    return (policy.failsInParser() || isNoMoreBroken(candidate, parent))
        && keepsOps(candidate)
        && keepsSignatures(candidate)
        && !(careful && !isProbe && LikelyDrift.between(parent, candidate, policy));
  }

  private static boolean isNoMoreBroken(Program candidate, Program parent) {
    if (!parent.faults().isEmpty()) {
      // The failure may be the parser's, and then broken text is what shows it.
      return true;
    }
    Set<String> undefined = undefinedSymbols(candidate);
    return candidate.faults().isEmpty()
        && candidate.shadowings() <= parent.shadowings()
        && (isWellNested(candidate) || !isWellNested(parent))
        && (undefined.isEmpty() || undefinedSymbols(parent).containsAll(undefined));
  }

  /** Whether each op stands where the facts say it must, and each wrapper holds what it wraps. */
  private static boolean isWellNested(Program program) {
    for (Op op : program.ops()) {
      List<String> homes = op.facts().list(Setting.INSIDE);
      Op parent = op.parent();
      if (!homes.isEmpty() && (parent == null || !homes.contains(parent.name()))) {
        return false;
      }
      if (op.has(Trait.WRAPPER) && !op.blocks().allMatch(Requirements::holdsOneWrappedOp)) {
        return false;
      }
    }
    return true;
  }

  private static boolean holdsOneWrappedOp(Block block) {
    return block.ops().size() == 1
        && (block.ops().get(0).has(Trait.WRAPPER)
            || block.ops().get(0).facts().setting(Setting.INSIDE).isPresent());
  }

  private static Set<String> undefinedSymbols(Program program) {
    return program.ops().stream()
        .filter(op -> !op.symbolUses().isEmpty())
        .flatMap(op -> op.symbolUses().stream())
        .filter(use -> use.target() == null)
        .map(use -> program.tokens().unquoted(use.token()))
        .collect(Collectors.toSet());
  }

  private boolean keepsOps(Program candidate) {
    return kept.isEmpty()
        || kept.size()
            == candidate.ops().stream()
                .filter(op -> isKept(op) && matching(op).containsAll(kept.get(op.origin())))
                .count();
  }

  private List<Pattern> matching(Op op) {
    return patterns.isEmpty()
        ? List.of()
        : patterns.stream().filter(pattern -> matches(pattern, op)).toList();
  }

  private boolean keepsSignatures(Program candidate) {
    if (signatures.isEmpty()) {
      return true;
    }
    Types types = new Types(candidate);
    return candidate.ops().stream()
        .filter(op -> signatures.containsKey(op.origin()))
        .allMatch(
            op -> {
              FunctionSignature function = FunctionSignature.of(op);
              return function != null
                  && describe(function, types).equals(signatures.get(op.origin()));
            });
  }

  private static String describe(FunctionSignature function, Types types) {
    Tokens tokens = function.op().tokens();
    Function<Slot, String> type =
        slot -> {
          int from = Math.max(slot.range().from(), tokens.find(slot.range(), Kind.COLON) + 1);
          return types
              .expanded(tokens.text(new Range(from, tokens.typeEnd(from))))
              .replaceAll("\\s", "");
        };
    return function.op().symbol().orElse("")
        + function.argumentSlots().stream().map(type).toList()
        + function.resultSlots().stream().map(type).toList();
  }
}
