package dev.irreduce.reducer.internal.eval;

import dev.irreduce.parser.Problem;
import dev.irreduce.reducer.Data;
import dev.irreduce.reducer.Evaluation;
import java.util.List;
import java.util.Optional;

/**
 * How an evaluation ended. {@link Evaluation} describes the parts.
 *
 * @param values the results, as the engine holds them
 */
public record Evaluated(
    Evaluation.Status status,
    List<Numbers> values,
    Transcript transcript,
    List<Problem> problems,
    Optional<Problem> undetermined,
    long steps)
    implements Evaluation {
  @Override
  public String output() {
    return transcript.text();
  }

  @Override
  public List<Data> results() {
    return values.stream().map(PluginOps::export).toList();
  }

  @Override
  public List<Data> printed() {
    return transcript.numbers().stream().map(PluginOps::export).toList();
  }

  @Override
  public Optional<String> disagreement(String actual) {
    if (status != Evaluation.Status.FINISHED || undetermined.isPresent()) {
      throw new IllegalStateException("the evaluation does not say what a run must print");
    }
    return transcript.disagreement(actual);
  }
}
