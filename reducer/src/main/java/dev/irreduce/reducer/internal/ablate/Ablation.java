package dev.irreduce.reducer.internal.ablate;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.reducer.internal.edit.Size;
import dev.irreduce.reducer.internal.judge.BatchJudge;
import dev.irreduce.reducer.internal.judge.Proposal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What became of a manifest's variants.
 *
 * @param rows the baseline first
 * @param chosen the kept variant that the chain of evidence leads to
 */
public record Ablation(List<Row> rows, Variant chosen) {
  /**
   * One variant.
   *
   * @param objection why it is not kept although it may survive, or empty
   */
  public record Row(Variant variant, Outcome outcome, String objection) {
    public boolean isKept() {
      return outcome.holds() && objection.isEmpty();
    }

    public Manifest.Result result() {
      return Manifest.Result.of(outcome.verdict());
    }
  }

  /**
   * Runs the variants, and records the path to the smallest kept one as the run's steps.
   *
   * @param variants the baseline first
   * @param commands gives a variant's own test, or no words if it uses the baseline's
   * @param wanted the id of a variant to choose instead of the smallest, if it is kept; or empty
   */
  public static Ablation run(
      List<Variant> variants,
      Calibrated oracle,
      BatchJudge trials,
      Function<Variant, List<String>> commands,
      String wanted)
      throws InterruptedException {
    List<Variant> edited = variants.subList(1, variants.size());
    List<Outcome> outcomes =
        trials.judge(
            edited.stream()
                .map(
                    each ->
                        new Proposal(
                            each.program(), "", List.of(), each.chainTag(), commands.apply(each)))
                .toList());
    List<Row> rows = new ArrayList<>(List.of(new Row(variants.get(0), oracle.baseline(), "")));
    for (int i = 0; i < edited.size(); i++) {
      Tag tag = edited.get(i).chainTag();
      rows.add(
          new Row(
              edited.get(i),
              outcomes.get(i),
              tag == Tag.OBSERVE
                  ? "only observed"
                  : oracle.tags().contains(tag) ? "" : "the test cannot judge " + tag.label()));
    }
    Variant chosen =
        kept(rows)
            .filter(each -> each.id().equals(wanted))
            .findFirst()
            .orElseGet(() -> smallest(rows));

    // Only a kept variant becomes a step. That step also describes the variants on its path that
    // were not kept.
    List<Variant> pending = new ArrayList<>();
    for (int i = 0; i < edited.size(); i++) {
      Variant variant = edited.get(i);
      boolean onPath = chosen.path().stream().anyMatch(each -> each.id().equals(variant.id()));
      boolean step = onPath && rows.get(i + 1).isKept();
      if (onPath) {
        pending.add(variant);
      }
      trials.record(i, describe(step ? pending : List.of(variant)), outcomes.get(i), step);
      if (step) {
        pending.clear();
      }
    }
    return new Ablation(List.copyOf(rows), chosen);
  }

  private static Proposal describe(List<Variant> variants) {
    Variant last = variants.get(variants.size() - 1);
    return new Proposal(
        last.program(),
        "variant " + last.id(),
        variants.stream()
            .flatMap(each -> Stream.concat(Stream.of(each.hypothesis()), each.edits().stream()))
            .toList(),
        variants.stream().map(Variant::tag).reduce(Tag.PRESERVE, Tag::weakest));
  }

  /** The kept variant that is smallest, which may be the baseline. */
  public Variant smallest() {
    return smallest(rows);
  }

  private static Stream<Variant> kept(List<Row> rows) {
    return rows.stream().filter(Row::isKept).map(Row::variant);
  }

  private static Variant smallest(List<Row> rows) {
    return kept(rows)
        .min(Comparator.comparing(each -> new Size(each.program()), Size.SIMPLEST_FIRST))
        .orElseThrow();
  }
}
