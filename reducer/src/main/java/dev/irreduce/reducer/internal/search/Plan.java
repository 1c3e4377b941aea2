package dev.irreduce.reducer.internal.search;

import dev.irreduce.reducer.internal.cut.Cut;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.opt.OptHelper;
import dev.irreduce.reducer.internal.opt.PipelineCut;
import dev.irreduce.reducer.internal.pass.Passes;
import dev.irreduce.reducer.internal.stage.Probing;
import dev.irreduce.reducer.internal.stage.Simplifier;
import dev.irreduce.reducer.internal.stage.Stage;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The stages of a search, in their order. docs/edits.md describes them. */
final class Plan {
  private Plan() {}

  static Stage of(SearchOptions options, Optional<OptHelper> helper) {
    UnaryOperator<List<Pass>> enabled =
        all -> all.stream().filter(pass -> options.enabled().test(pass.name())).toList();
    List<Pass> passes =
        enabled.apply(
            Stream.of(Passes.OPENING, options.morePasses(), Passes.MAIN)
                .flatMap(List::stream)
                .toList());
    Optional<OptHelper> rewriter = helper.filter(opt -> options.enabled().test(OptHelper.NAME));
    Stage pipeline = options.pipeline().<Stage>map(PipelineCut::new).orElse(Stage.DONE);
    return Stage.sequence(
        List.of(
            pipeline,
            Simplifier.safeEditsTogether(enabled.apply(Passes.OPENING)),
            // If that failed for want of a comment or a location, the weights must still go.
            Simplifier.safeEditsTogether(enabled.apply(List.of(Passes.BLOBS))),
            helper.map(OptHelper::learnTypes).orElse(Stage.DONE),
            options.enabled().test(Cut.NAME) ? Cut.withAndWithoutGuesses() : Stage.DONE,
            rewriter.map(OptHelper::reprint).orElse(Stage.DONE),
            helper.map(opt -> opt.screen(enabled.apply(Passes.LOCAL))).orElse(Stage.DONE),
            Simplifier.once(passes),
            rewriter.map(OptHelper::cleanUp).orElse(Stage.DONE),
            pipeline,
            Simplifier.withRetries(passes),
            state -> {
              state.confirmEachCandidate();
              return Simplifier.once(enabled.apply(List.of(Passes.TIDY))).next(state);
            },
            new Probing(passes)));
  }
}
