package dev.irreduce.reducer.internal.diff;

import java.util.List;
import java.util.Optional;

/**
 * One row of the checklist.
 *
 * @param referenceLine where to look, or 0
 * @param onlySpeed whether it can change the speed but not the result
 * @param ruling what the user's policy says of it, if anything
 */
public record Finding(
    String item,
    String reference,
    String generated,
    int referenceLine,
    int generatedLine,
    Status status,
    Severity severity,
    boolean onlySpeed,
    String action,
    Optional<Cause> ruling) {

  /** What the user's policy can say of a finding. */
  public enum Cause {
    ACCEPTED,
    COMPILER_GAP,
    HOST_FAULT
  }

  /** Applies the first of the user's rulings that is about this. */
  Finding ruledBy(List<Policy.Ruling> rulings) {
    String text = item + " " + reference + " " + generated;
    return rulings.stream()
        .filter(
            each ->
                severity != Severity.INFO
                    && each.match().filter(pattern -> pattern.matcher(text).find()).isPresent())
        .findFirst()
        .map(
            each ->
                new Finding(
                    item,
                    reference,
                    generated,
                    referenceLine,
                    generatedLine,
                    status,
                    each.cause() == Cause.ACCEPTED ? Severity.WARN : severity,
                    onlySpeed,
                    each.reason(),
                    Optional.of(each.cause())))
        .orElse(this);
  }

  public boolean blocks() {
    return severity == Severity.CRITICAL;
  }
}
