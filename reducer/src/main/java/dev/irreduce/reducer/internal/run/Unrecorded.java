package dev.irreduce.reducer.internal.run;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Reduction;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.report.Summary;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.Start;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;

/** A run without a run folder. */
final class Unrecorded {
  private Unrecorded() {}

  static Reduction run(Session session, Optional<Path> output)
      throws IOException, InterruptedException, OracleException {
    Job job = session.job;
    Program input = session.program;
    Calibrated oracle = session.calibrate(null, "raise it");
    OutputFiles files = new OutputFiles(output, Optional.empty());
    String signature = oracle.baseline().signature();
    Journal journal = new Journal();
    output.ifPresent(
        file -> {
          write(file, input);
          journal.listen(
              (attempt, proposal) -> {
                if (attempt.kept()) {
                  write(file, proposal.program());
                }
              });
        });
    journal.listen(job.notices);
    job.notices.started(files, signature, input.ops().size(), input.source().raw().length(), 0);
    Search.Result end =
        new Search(
                Start.at(input, oracle.baseline()),
                oracle,
                journal,
                session.options,
                job.pace(oracle))
            .run();
    Conclusion conclusion = session.conclude(end, oracle, 0);
    return new Finished(
        session,
        end,
        conclusion,
        signature,
        files,
        Summary.brief(input, end.program(), conclusion));
  }

  private static void write(Path file, Program program) {
    try {
      DurableFiles.replace(file, program.source().bytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
