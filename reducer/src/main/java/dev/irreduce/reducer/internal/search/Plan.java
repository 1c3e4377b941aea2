package dev.irreduce.reducer.internal.search;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.reducer.internal.cut.Cut;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.pass.Passes;
import dev.irreduce.reducer.internal.plan.OptHelper;
import dev.irreduce.reducer.internal.plan.PipelineCut;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stages of a search in their order, as one stage. */
final class Plan implements Stage {
  /** A cut that leaves more ops than this is repeated with guessed types. */
  private static final int STILL_LARGE = 60;

  final SearchState position;
  private final List<Function<SearchState, Stage>> stages;
  private int index;
  private @Nullable Stage current;

  private Plan(SearchState position, List<Function<SearchState, Stage>> stages) {
    this.position = position;
    this.stages = stages;
  }

  static Plan of(SearchState position, SearchOptions options, Optional<OptHelper> helper) {
    Predicate<String> enabled = options.enabled();
    UnaryOperator<List<Pass>> only =
        passes -> passes.stream().filter(pass -> enabled.test(pass.name())).toList();
    List<Pass> passes =
        only.apply(
            Stream.of(Passes.OPENING, options.morePasses(), Passes.MAIN)
                .flatMap(List::stream)
                .toList());
    Optional<OptHelper> rewriter = helper.filter(opt -> enabled.test(OptHelper.NAME));

    List<Function<SearchState, Stage>> stages = new ArrayList<>();
    options.pipeline().ifPresent(tool -> stages.add(at -> new PipelineCut(at, tool)));
    stages.add(
        at ->
            FixedStage.of(
                at,
                List.of(
                    now -> together(now, only.apply(Passes.OPENING)),
                    // If the failure needs a comment or a location, weights must not be carried
                    // through the cut.
                    now -> together(now, only.apply(List.of(Passes.BLOBS))))));
    helper.ifPresent(opt -> stages.add(opt::study));
    if (enabled.test(Cut.NAME)) {
      stages.add(at -> new Cut(at, false));
      stages.add(at -> needsGuesses(at) ? new Cut(at, true) : FixedStage.of(at, List.of()));
    }
    rewriter.ifPresent(opt -> stages.add(opt::reprint));
    stages.add(at -> Simplifier.once(at, passes));
    rewriter.ifPresent(opt -> stages.add(opt::cleanUp));
    options.pipeline().ifPresent(tool -> stages.add(at -> new PipelineCut(at, tool)));
    stages.add(at -> Simplifier.toFixpoint(at, passes));
    stages.add(at -> Simplifier.once(at, only.apply(List.of(Passes.TIDY))));
    stages.add(at -> new Probing(at, passes));
    return new Plan(position, List.copyOf(stages));
  }

  /** All the safe edits of these passes as one candidate. */
  private static Optional<Proposal> together(SearchState position, List<Pass> passes) {
    ProposedEdits edits = new ProposedEdits(position);
    List<Pass> active =
        passes.stream().filter(pass -> edits.of(pass).stream().anyMatch(Edit::isSafe)).toList();
    return active.isEmpty()
        ? Optional.empty()
        : edits.apply(
            active.stream().map(Pass::name).collect(joining("+")),
            active.stream().flatMap(pass -> edits.of(pass).stream()).filter(Edit::isSafe).toList(),
            true);
  }

  private static boolean needsGuesses(SearchState position) {
    if (position.best().ops().size() <= STILL_LARGE) {
      return false;
    }
    Types types = new EditContext(position.best(), position.knowledge).types();
    return position.best().values().stream()
        .anyMatch(
            value ->
                value.producer() != null
                    && types.of(value) != null
                    && types.certain(value) == null);
  }

  @Override
  public Optional<Move> next() {
    while (true) {
      Optional<Move> move = current == null ? Optional.empty() : current.next();
      if (move.isPresent() || index == stages.size()) {
        return move;
      }
      current = stages.get(index++).apply(position);
    }
  }

  @Override
  public void hear(Answer answer) {
    requireNonNull(current).hear(answer);
  }

  @Override
  public Plan fork(SearchState other) {
    Plan fork = new Plan(other, stages);
    fork.index = index;
    fork.current = current == null ? null : current.fork(other);
    return fork;
  }

  /** What the last stage found out, if it was reached. */
  Explanation explanation() {
    return current instanceof Probing probing ? probing.explanation() : Explanation.NONE;
  }
}
