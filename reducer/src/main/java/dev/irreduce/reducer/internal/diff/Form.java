package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.model.Op;
import org.jspecify.annotations.Nullable;

/**
 * What follows from an op's name and {@link Labels label} alone. A large program has few forms, so
 * the policy's patterns are matched once for each.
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
    Policy.@Nullable Meaning meaning) {
  static Form of(Op op, String label, Policy policy) {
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
