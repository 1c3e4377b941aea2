package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Diff.Finding;
import dev.irreduce.reducer.Diff.Finding.Cause;
import dev.irreduce.reducer.Diff.Finding.Severity;
import dev.irreduce.reducer.Diff.Variant;
import dev.irreduce.reducer.Diff.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The findings and the verdict for one pair of files.
 *
 * @param lines the ops that differ, as {@link Comparison#lines} gives them
 */
public record Review(
    String name,
    String referenceFile,
    String generatedFile,
    List<String> problems,
    List<OpCount> counts,
    List<Finding> findings,
    Optional<Finding> divergence,
    List<String> lines)
    implements Variant {

  public static Review blocked(
      String name, String reference, String generated, List<String> problems) {
    return new Review(
        name,
        reference,
        generated,
        List.copyOf(problems),
        List.of(),
        List.of(),
        Optional.empty(),
        List.of());
  }

  /** Compares two well-formed programs. An empty name stands for that of the first function. */
  public static Review of(String name, Program reference, Program generated, Policy policy) {
    Comparison comparison = Comparison.of(reference, generated, policy);
    Checklist checklist = new Checklist(comparison.programs);
    List<Finding> changes = comparison.differences.stream().map(checklist::describe).toList();
    Optional<Finding> divergence =
        changes.stream()
            .filter(finding -> finding.severity() != Severity.INFO)
            .min(Comparator.comparing(Finding::severity));
    String kernel =
        reference.ops().stream()
            .filter(op -> op.has(Trait.FUNCTION))
            .flatMap(op -> op.symbol().stream())
            .findFirst()
            .map(Source::decode)
            .orElse(reference.source().name());
    return new Review(
        name.isEmpty() ? kernel : name,
        reference.source().name(),
        generated.source().name(),
        List.of(),
        OpCount.all(reference.opCounts(), generated.opCounts()),
        Stream.of(checklist.checks(), changes, checklist.hostFaults())
            .flatMap(List::stream)
            .toList(),
        divergence,
        divergence.isEmpty() ? List.of() : comparison.lines());
  }

  @Override
  public Verdict verdict() {
    if (!problems.isEmpty()) {
      return Verdict.BLOCKED;
    }
    if (blocking().findAny().isEmpty()) {
      return findings.stream().anyMatch(finding -> finding.severity() == Severity.WARN)
          ? Verdict.PASS_WITH_NOTES
          : Verdict.PASS;
    }
    return blocking().allMatch(finding -> finding.cause().equals(Optional.of(Cause.COMPILER_GAP)))
        ? Verdict.FAIL_COMPILER_BUG
        : Verdict.FAIL_FIXABLE;
  }

  /** Who must fix a failure: the kernel, or the host if the policy explains all that blocks. */
  Optional<String> owner() {
    boolean explained = blocking().allMatch(finding -> finding.cause().isPresent());
    return Optional.of(explained ? "host" : "kernel")
        .filter(owner -> verdict() == Verdict.FAIL_FIXABLE);
  }

  private Stream<Finding> blocking() {
    return findings.stream().filter(Finding::blocks);
  }

  /** The worst verdict of several. */
  public static Verdict worst(List<Review> reviews) {
    return reviews.stream()
        .map(Review::verdict)
        .max(Comparator.naturalOrder())
        .orElse(Verdict.BLOCKED);
  }
}
