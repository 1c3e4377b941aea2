package dev.irreduce.reducer.internal.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.oracles.Failure;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.parser.internal.view.Views;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.Reduction;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.search.Search;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The result of a reduction. It holds no reference to the input, which may be large. */
final class Finished implements Reduction {
  private final Search.Result end;
  private final Conclusion conclusion;
  private final String signature;
  private final Optional<Failure> failure;
  private final List<String> command;
  private final OutputFiles files;
  private final PipelineResult pipeline;
  private final int opsBefore;
  private final int bytesBefore;
  private final String summary;

  Finished(
      Driver driver,
      Calibrated oracle,
      Search.Result end,
      Conclusion conclusion,
      String signature,
      OutputFiles files,
      String summary) {
    this.end = end;
    this.conclusion = conclusion;
    this.signature = signature;
    failure = oracle.failure();
    command = end.command().isEmpty() ? driver.provider.words() : end.command();
    this.files = files;
    pipeline = PipelineResult.of(driver.provider, end.command(), files.output());
    opsBefore = driver.program.ops().size();
    bytesBefore = driver.program.source().raw().length();
    this.summary = summary + pipeline.lines();
  }

  @Override
  public dev.irreduce.parser.Program program() {
    return Views.of(end.program());
  }

  @Override
  public Ending ending() {
    return end.ending();
  }

  @Override
  public String reason() {
    return end.reason();
  }

  @Override
  public Tag tag() {
    return end.tag();
  }

  @Override
  public String signature() {
    return signature;
  }

  @Override
  public Optional<Failure> failure() {
    return failure;
  }

  @Override
  public List<String> passesIf() {
    return end.passesIf();
  }

  @Override
  public List<String> command() {
    return command;
  }

  @Override
  public int calls() {
    return conclusion.calls();
  }

  @Override
  public List<String> passes() {
    return pipeline.left().orElse(List.of());
  }

  @Override
  public Optional<Path> evidence() {
    return files.folder();
  }

  @Override
  public String summary() {
    return summary;
  }

  @Override
  public String json() {
    ObjectNode done =
        files
            .addTo(Notices.event("done").put("ending", Text.label(ending())))
            .put("calls", calls())
            .put("tag", tag().label())
            .put("signature", signature)
            .put("rate", conclusion.rate().share())
            .put("ops_before", opsBefore)
            .put("ops", end.program().ops().size())
            .put("bytes_before", bytesBefore)
            .put("bytes", end.program().source().raw().length());
    end.passesIf()
        .forEach(done.put("confirmed", conclusion.isConfirmed()).putArray("passes_if")::add);
    return pipeline.addTo(done) + "\n";
  }

  @Override
  public String toString() {
    return summary;
  }
}
