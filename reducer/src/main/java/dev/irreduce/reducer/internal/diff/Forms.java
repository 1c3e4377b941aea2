package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.model.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.impl.map.mutable.primitive.LongObjectHashMap;
import org.eclipse.collections.impl.set.mutable.primitive.LongHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Gives each op of two programs its {@link Form}. An op in generic syntax gets that of an op in
 * custom syntax which says the same, so that the rest of the comparison sees no difference.
 */
final class Forms {
  /**
   * What follows from an op's name and {@link Labels label} alone. A large program has few forms,
   * so the policy's patterns are matched once for each.
   *
   * @param equivalentLabel the label after the policy's {@code equivalents} have been replaced
   * @param plainLabel that without the text which the policy lists as {@code checked_apart}
   * @param hash of the name and the label
   * @param plainHash of the name and the plain label
   * @param meaning what the policy says that the op computes
   */
  record Form(
      String label,
      String equivalentLabel,
      String plainLabel,
      long hash,
      long plainHash,
      Policy.@Nullable Meaning meaning) {}

  /** How many custom ops are tried for a generic one. Those near the last match come first. */
  private static final int MOST_TRIED = 200;

  private record Custom(Op op, Labels labels) {}

  private final Policy policy;
  private final Map<String, List<Custom>> customByName = new HashMap<>();
  private final Map<String, Integer> lastMatch = new HashMap<>();

  /**
   * The programs of {@code sides} are searched for custom ops; give none to keep syntaxes apart.
   */
  Forms(Policy policy, List<Labels> sides) {
    this.policy = policy;
    if (sides.stream().flatMap(side -> side.program.ops().stream()).anyMatch(Op::isGeneric)) {
      for (Labels labels : sides) {
        LongHashSet seen = new LongHashSet();
        for (Op op : labels.program.ops()) {
          if (!op.isGeneric() && seen.add(Hash.mix(labels.key(op), op.results().size()))) {
            customByName
                .computeIfAbsent(op.name(), name -> new ArrayList<>())
                .add(new Custom(op, labels));
          }
        }
      }
    }
  }

  /** The form of each op of one program, by its id. */
  Form[] of(Labels labels) {
    LongObjectHashMap<Form> byKey = new LongObjectHashMap<>();
    Form[] forms = new Form[labels.program.ops().size()];
    for (Op op : labels.program.ops()) {
      // A generic op with an empty region may match a custom op that one with a full region does
      // not.
      long key = labels.key(op);
      for (int i = 0; op.isGeneric() && i < op.regions().size(); i++) {
        key = Hash.mix(key, op.regions().get(i).range().isEmpty() ? 0 : 1);
      }
      forms[op.id()] =
          byKey.getIfAbsentPut(
              key, () -> form(op, customLabel(op, labels).orElseGet(() -> labels.of(op))));
    }
    return forms;
  }

  private Optional<String> customLabel(Op op, Labels labels) {
    List<Custom> candidates = op.isGeneric() ? customByName.get(op.name()) : null;
    if (candidates == null) {
      return Optional.empty();
    }
    GenericOp generic = new GenericOp(op, labels, policy);
    int last = lastMatch.getOrDefault(op.name(), 0);
    for (int step = 0; step < Math.min(candidates.size(), MOST_TRIED); step++) {
      int at = Math.floorMod(last + (step % 2 == 1 ? step / 2 + 1 : -step / 2), candidates.size());
      Custom custom = candidates.get(at);
      if (generic.isSpelledBy(custom.op(), custom.labels())) {
        lastMatch.put(op.name(), at);
        return Optional.of(custom.labels().of(custom.op()));
      }
    }
    return Optional.empty();
  }

  private Form form(Op op, String label) {
    String equivalent = Policy.rewrite(policy.equivalents, label);
    String plain = Policy.without(policy.checkedApart, op, equivalent);
    long name = Hash.of(op.name());
    return new Form(
        label,
        equivalent,
        plain,
        Hash.mix(name, Hash.of(label)),
        Hash.mix(name, Hash.of(plain)),
        policy.meaningsOf(op.name()).stream()
            .filter(each -> each.selector().fits(op, label))
            .findFirst()
            .orElse(null));
  }
}
