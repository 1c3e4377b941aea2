package dev.irreduce.reducer.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.Origins;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.pipeline.OptCommand;
import dev.irreduce.reducer.internal.pipeline.Pipeline;
import dev.irreduce.reducer.internal.search.Answer;
import dev.irreduce.reducer.internal.search.SearchState;
import dev.irreduce.reducer.internal.search.Stage;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/**
 * Shrinks the passes of an opt command: finds the one that fails, drops others, and runs the
 * program through those that it still needs. Fewer passes are progress, even if the program grows.
 */
public final class PipelineCut implements Stage {
  static final String NAME = "pipeline";

  /** With more passes than this, running the program through them is cheaper than trying each. */
  private static final int MANY = 16;

  private final SearchState position;
  private final PipelineTool tool;
  private Phase phase = Phase.TAIL;

  /** In {@link Phase#TAIL}, how many passes are too few; in the others, where the chunk starts. */
  private int index;

  /** How many items go at once, or in {@link Phase#ADVANCE} how many passes stay; 0 at first. */
  private int chunk;

  private enum Phase {
    /** A binary search for the pass that fails. */
    TAIL,
    EARLIER,
    /** A flag may stand for a whole pipeline. */
    EXPAND,
    ADVANCE,
    ANY,
    OPTIONS,
    DONE
  }

  public PipelineCut(SearchState position, PipelineTool tool) {
    this.position = position;
    this.tool = tool;
  }

  @Override
  public Stage fork(SearchState other) {
    PipelineCut fork = new PipelineCut(other, tool);
    fork.phase = phase;
    fork.index = index;
    fork.chunk = chunk;
    return fork;
  }

  @Override
  public Optional<Move> next() {
    while (phase != Phase.DONE) {
      Optional<Proposal> proposal = propose(tool.read(position.bestItem().claim().command()));
      if (proposal.isPresent()) {
        return Optional.of(new Move(proposal.orElseThrow(), 0.5));
      }
      enter(EnumSet.range(phase, Phase.DONE).stream().skip(1).findFirst().orElseThrow());
    }
    return Optional.empty();
  }

  private void enter(Phase next) {
    phase = next;
    index = 0;
    chunk = 0;
  }

  private Optional<Proposal> propose(OptCommand command) {
    Pipeline passes = command.pipeline();
    int count = passes.size();
    List<String> names = passes.entries().stream().map(Pipeline.Entry::name).toList();
    return switch (phase) {
      case TAIL -> {
        chunk = (index + count) / 2;
        yield count - index <= 1
            ? Optional.empty()
            : offer(command.with(passes.part(0, chunk)), names.subList(chunk, count), "the pass ");
      }
      case EARLIER, ANY -> {
        boolean any = phase == Phase.ANY;
        yield !findChunk(
                any ? count : count - 1, any || count <= MANY ? 1 : count / 8, any ? 1 : count)
            ? Optional.empty()
            : offer(
                command.with(passes.keeping(i -> !inChunk(i) || (!any && i == count - 1))),
                names.subList(index, Math.min(index + chunk, any ? count : count - 1)),
                "the pass ");
      }
      case EXPAND ->
          tool.expanded(command)
              .map(
                  longer ->
                      proposal(position.best(), longer, List.of("the passes can be spelled out")));
      case ADVANCE -> advance(command, names);
      case OPTIONS -> {
        List<String> options = passes.options();
        yield !findChunk(options.size(), 1, options.size())
            ? Optional.empty()
            : offer(
                command.with(passes.keepingOptions(i -> !inChunk(i))),
                options.subList(index, Math.min(index + chunk, options.size())),
                "the option ");
      }
      case DONE -> Optional.empty();
    };
  }

  /** Moves to the next chunk of ddmin over some items. Returns whether there is one. */
  private boolean findChunk(int items, int least, int first) {
    chunk = Math.min(chunk == 0 ? first : chunk, items);
    if (index >= items) {
      index = 0;
      chunk = chunk <= least ? 0 : (chunk + 1) / 2;
    }
    return chunk > 0;
  }

  private boolean inChunk(int item) {
    return item >= index && item < index + chunk;
  }

  /** Leaves 1, 2, 4, ... passes, until the others' output still fails. */
  private Optional<Proposal> advance(OptCommand command, List<String> names) {
    Pipeline passes = command.pipeline();
    for (chunk = Math.max(1, chunk); chunk < passes.size(); chunk *= 2) {
      int done = passes.size() - chunk;
      Optional<String> text = tool.output(command.with(passes.part(0, done)), position.best());
      if (text.isPresent()) {
        return Optional.of(
            proposal(
                Origins.carriedOver(position.best(), text.orElseThrow()),
                command.with(passes.part(done, passes.size())),
                names.subList(0, done).stream()
                    .map(name -> name + " can run beforehand")
                    .toList()));
      }
    }
    return Optional.empty();
  }

  private Optional<Proposal> offer(OptCommand command, List<String> dropped, String kind) {
    return Optional.of(
        proposal(
            position.best(),
            command,
            dropped.stream().map(name -> kind + name + " is not needed").toList()));
  }

  private static Proposal proposal(Program program, OptCommand command, List<String> edits) {
    return new Proposal(program, NAME, edits, Tag.PRESERVE, command.words());
  }

  @Override
  public void hear(Answer answer) {
    if (!answer.accepted()) {
      switch (phase) {
        case TAIL -> index = chunk;
        case EXPAND -> enter(Phase.ADVANCE);
        case ADVANCE -> chunk *= 2;
        default -> index += chunk;
      }
    } else if (phase == Phase.EXPAND) {
      enter(Phase.TAIL);
    } else if (phase == Phase.ADVANCE) {
      position.startAfresh(requireNonNull(answer.attempt()).outcome());
      enter(Phase.ANY);
    }
  }
}
