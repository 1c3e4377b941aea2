package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Diff;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The judgement on one pair of files.
 *
 * @param name of the kernel, or in a pair of folders, of the variant
 * @param problems why there is no judgement, if there is none
 * @param divergence the first of the worst places where the dataflow parts
 * @param lines see {@link Comparison#lines}
 */
public record Review(
    String name,
    String referenceFile,
    String generatedFile,
    List<String> problems,
    List<Comparison.Count> counts,
    List<Finding> findings,
    Optional<Finding> divergence,
    List<String> lines) {

  public static Review blocked(
      String name, String reference, String generated, List<String> problems) {
    return new Review(
        name, reference, generated, problems, List.of(), List.of(), Optional.empty(), List.of());
  }

  /** Compares two well-formed programs. An empty name stands for that of the first function. */
  public static Review of(String name, Program reference, Program generated, Policy policy) {
    Comparison comparison = Comparison.of(reference, generated, policy);
    List<Finding> findings = new ArrayList<>(Checklist.of(comparison, policy));
    Optional<Finding> divergence =
        findings.subList(findings.size() - comparison.differences.size(), findings.size()).stream()
            .filter(finding -> finding.severity() != Severity.INFO)
            .min(Comparator.comparing(Finding::severity));
    for (Policy.Ruling ruling : policy.rulings) {
      if (ruling.match().isEmpty()) {
        findings.add(
            new Finding(
                "host fault, from the policy",
                "-",
                "-",
                0,
                0,
                Status.DIFFERS,
                Severity.CRITICAL,
                false,
                ruling.reason(),
                Optional.of(ruling.cause())));
      }
    }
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
        comparison.counts(),
        List.copyOf(findings),
        divergence,
        divergence.isEmpty() ? List.of() : comparison.lines());
  }

  public Diff.Verdict verdict() {
    if (!problems.isEmpty()) {
      return Diff.Verdict.BLOCKED;
    }
    if (findings.stream().noneMatch(Finding::blocks)) {
      return findings.stream().anyMatch(finding -> finding.severity() == Severity.WARN)
          ? Diff.Verdict.PASS_WITH_NOTES
          : Diff.Verdict.PASS;
    }
    return findings.stream()
            .filter(Finding::blocks)
            .allMatch(finding -> finding.ruling().equals(Optional.of(Finding.Cause.COMPILER_GAP)))
        ? Diff.Verdict.FAIL_COMPILER_BUG
        : Diff.Verdict.FAIL_FIXABLE;
  }

  /**
   * Who must act first on a fault that can be fixed: the kernel, unless only the host is at fault.
   */
  public Optional<String> owner() {
    return verdict() != Diff.Verdict.FAIL_FIXABLE
        ? Optional.empty()
        : Optional.of(
            findings.stream()
                    .filter(Finding::blocks)
                    .anyMatch(finding -> finding.ruling().isEmpty())
                ? "kernel"
                : "host");
  }

  /** The worst verdict of several. */
  public static Diff.Verdict worst(List<Review> reviews) {
    return reviews.stream()
        .map(Review::verdict)
        .max(Comparator.naturalOrder())
        .orElse(Diff.Verdict.BLOCKED);
  }
}
