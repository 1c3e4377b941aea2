package dev.irreduce.reducer.internal.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.io.ResultFile;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.judge.Proposal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The result file and the run folder, if they were asked for. In a run without a folder, this
 * listens to the journal and keeps the {@code result} up to date.
 */
record OutputFiles(Optional<Path> output, Optional<Path> folder, Optional<ResultFile> result)
    implements Journal.Listener {
  @Override
  public void attempted(Attempt attempt, Proposal proposal) {
    if (attempt.kept()) {
      write(proposal.program());
    }
  }

  void write(Program best) {
    try {
      if (result.isPresent()) {
        result.orElseThrow().update(best.source().bytes());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  ObjectNode addTo(ObjectNode event) {
    output.ifPresent(path -> event.put("output", path.toString()));
    folder.ifPresent(path -> event.put("run_dir", path.toString()));
    return event;
  }
}
