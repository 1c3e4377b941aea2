package dev.irreduce.reducer.internal.opt;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.Origins;
import dev.irreduce.reducer.internal.judge.Answer;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.pipeline.OptCommand;
import dev.irreduce.reducer.internal.pipeline.Pipeline;
import dev.irreduce.reducer.internal.stage.SearchState;
import dev.irreduce.reducer.internal.stage.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The stage that shrinks the passes of an opt command. It finds the pass that fails, drops others,
 * and runs the program through those that it still needs. Fewer passes count as progress, even if
 * the program grows.
 *
 * <p>Each method below is one phase, in this order. A phase that has nothing more to try goes
 * straight on to the next.
 */
public record PipelineCut(PipelineTool tool) implements Stage {
  private static final String NAME = "pipeline";

  /** With more passes than this, running the program through them is cheaper than trying each. */
  private static final int MANY = 16;

  /** The items from {@code start} on that ddmin drops together. Its size is 0 before the first. */
  private record Chunk(int start, int size) {
    static final Chunk NONE_YET = new Chunk(0, 0);

    /** This chunk if the items reach so far, or else the first of half its size. */
    Optional<Chunk> within(int items, int firstSize, int leastSize) {
      int fitted = Math.min(size == 0 ? firstSize : size, items);
      Chunk chunk =
          start < items
              ? new Chunk(start, fitted)
              : new Chunk(0, fitted <= leastSize ? 0 : (fitted + 1) / 2);
      return Optional.of(chunk).filter(found -> found.size > 0);
    }

    /** If the chunk was dropped, the items after it have moved into its place. */
    Chunk after(Answer answer) {
      return answer.accepted() ? this : new Chunk(start + size, size);
    }

    boolean contains(int item) {
      return item >= start && item < start + size;
    }

    List<String> of(List<String> items) {
      return items.subList(start, Math.min(start + size, items.size()));
    }
  }

  @Override
  public Optional<Move> next(SearchState state) {
    return tool.read(List.of()).pipeline().size() == 0 ? dropFlags(state, 0) : dropTail(state, 0);
  }

  /** Whether an attempt is a step in which the program was run through some of the passes. */
  public static boolean rewroteTheProgram(Attempt attempt) {
    return attempt.kept() && attempt.pass().equals(NAME) && attempt.tag() != Tag.PRESERVE;
  }

  /** The only phase for a tool whose pipeline is built in: drops each of its flags in turn. */
  private Optional<Move> dropFlags(SearchState state, int index) {
    List<String> words = command(state).words();
    List<Integer> flags =
        IntStream.range(1, words.size())
            .filter(i -> words.get(i).matches("--?\\w.*"))
            .boxed()
            .toList();
    if (index >= flags.size()) {
      state
          .warnings()
          .add(
              "the command names no passes, so the tool's own pipeline ran whole; only its flags"
                  + " were reduced");
      return Optional.empty();
    }
    int flag = flags.get(index);
    List<String> rest = new ArrayList<>(words);
    rest.subList(flag, flag + (OptCommand.takesNextWord(words, flag) ? 2 : 1)).clear();
    return move(
        state.program(),
        Tag.PRESERVE,
        tool.read(rest),
        List.of("the flag " + words.get(flag) + " is not needed"),
        (answer, after) -> now -> dropFlags(now, answer.accepted() ? index : index + 1));
  }

  /** A binary search for the pass that fails. The first {@code tooFew} passes are known not to. */
  private Optional<Move> dropTail(SearchState state, int tooFew) {
    Pipeline passes = command(state).pipeline();
    if (passes.size() - tooFew <= 1) {
      return dropEarlier(state, Chunk.NONE_YET);
    }
    int kept = (tooFew + passes.size()) / 2;
    return drop(
        state,
        passes.part(0, kept),
        "pass",
        names(passes).subList(kept, passes.size()),
        answer -> now -> dropTail(now, answer.accepted() ? tooFew : kept));
  }

  /** Drops chunks of the passes before the one that fails. */
  private Optional<Move> dropEarlier(SearchState state, Chunk wanted) {
    Pipeline passes = command(state).pipeline();
    int count = passes.size();
    Chunk chunk = wanted.within(count - 1, count, count <= MANY ? 1 : count / 8).orElse(null);
    return chunk == null
        ? expand(state)
        : drop(
            state,
            passes.keeping(i -> !chunk.contains(i) || i == count - 1),
            "pass",
            chunk.of(names(passes).subList(0, count - 1)),
            answer -> now -> dropEarlier(now, chunk.after(answer)));
  }

  /** Spells out a flag that stands for a whole pipeline, and starts again on those passes. */
  private Optional<Move> expand(SearchState state) {
    OptCommand longer = tool.expanded(command(state)).orElse(null);
    return longer == null
        ? runBeforehand(state, 1)
        : move(
            state.program(),
            Tag.PRESERVE,
            longer,
            List.of("the passes can be spelled out"),
            (answer, after) -> answer.accepted() ? this : now -> runBeforehand(now, 1));
  }

  /**
   * Runs the program through all but the last 1, 2, 4, ... passes, until the output still fails.
   */
  private Optional<Move> runBeforehand(SearchState state, int left) {
    OptCommand command = command(state);
    Pipeline passes = command.pipeline();
    int done = passes.size() - left;
    if (done <= 0) {
      return dropAny(state, Chunk.NONE_YET);
    }
    String text = tool.output(command.with(passes.part(0, done)), state.program()).orElse(null);
    if (text == null) {
      return runBeforehand(state, left * 2);
    }
    return move(
        Origins.carriedOver(state.program(), text),
        OptHelper.REWRITE,
        command.with(passes.part(done, passes.size())),
        names(passes).subList(0, done).stream().map(name -> name + " can run beforehand").toList(),
        (answer, after) -> {
          if (!answer.accepted()) {
            return now -> runBeforehand(now, left * 2);
          }
          // The passes have rewritten the program, so what was known about its ops is useless.
          after.policy().startAfresh(after.program());
          after.markSuspects(requireNonNull(answer.attempt()).outcome(), after.program());
          return now -> dropAny(now, Chunk.NONE_YET);
        });
  }

  /** Drops each pass alone, the last one too. */
  private Optional<Move> dropAny(SearchState state, Chunk wanted) {
    Pipeline passes = command(state).pipeline();
    Chunk chunk = wanted.within(passes.size(), 1, 1).orElse(null);
    return chunk == null
        ? dropOptions(state, Chunk.NONE_YET)
        : drop(
            state,
            passes.keeping(i -> !chunk.contains(i)),
            "pass",
            chunk.of(names(passes)),
            answer -> now -> dropAny(now, chunk.after(answer)));
  }

  private Optional<Move> dropOptions(SearchState state, Chunk wanted) {
    Pipeline passes = command(state).pipeline();
    List<String> options = passes.options();
    Chunk chunk = wanted.within(options.size(), options.size(), 1).orElse(null);
    return chunk == null
        ? Optional.empty()
        : drop(
            state,
            passes.keepingOptions(i -> !chunk.contains(i)),
            "option",
            chunk.of(options),
            answer -> now -> dropOptions(now, chunk.after(answer)));
  }

  private OptCommand command(SearchState state) {
    return tool.read(state.best().command());
  }

  private static List<String> names(Pipeline passes) {
    return passes.entries().stream().map(Pipeline.Entry::name).toList();
  }

  private Optional<Move> drop(
      SearchState state,
      Pipeline rest,
      String kind,
      List<String> dropped,
      Function<Answer, Stage> then) {
    return move(
        state.program(),
        Tag.PRESERVE,
        command(state).with(rest),
        dropped.stream().map(name -> "the " + kind + " " + name + " is not needed").toList(),
        (answer, after) -> then.apply(answer));
  }

  private static Optional<Move> move(
      Program program,
      Tag tag,
      OptCommand command,
      List<String> edits,
      BiFunction<Answer, SearchState, Stage> then) {
    return Optional.of(
        new Move(new Proposal(program, NAME, edits, tag, command.words()), 0.5, then));
  }
}
