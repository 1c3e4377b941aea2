package dev.irreduce.reducer.internal.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.reducer.internal.evidence.Codec;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.Json;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.Step;
import dev.irreduce.reducer.internal.search.Attempt;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;

/** The lines that {@code --json} prints. docs/evidence.md describes them. */
final class Events {
  private Events() {}

  static ObjectNode start(Run run, Path output) {
    return event("start")
        .put("output", output.toString())
        .put("run_dir", run.folder().toString())
        .put("signature", run.steps().get(0).outcome().signature())
        .put("call", run.history().attempts().size())
        .put("ops", run.best().ops())
        .put("bytes", run.best().bytes());
  }

  static ObjectNode of(Attempt attempt) {
    return Codec.write(attempt, event(attempt.kept() ? "step" : "attempt"));
  }

  static ObjectNode note(String message) {
    return event("note").put("message", message);
  }

  static ObjectNode done(Run run, Conclusion conclusion, Path output) {
    Step input = run.steps().get(0);
    return event("done")
        .put("ending", conclusion.ending().name().toLowerCase(Locale.ROOT))
        .put("output", output.toString())
        .put("run_dir", run.folder().toString())
        .put("calls", conclusion.calls())
        .put("tag", run.best().chainTag().label())
        .put("signature", input.outcome().signature())
        .put("rate", conclusion.rate().share())
        .put("ops_before", input.ops())
        .put("ops", run.best().ops())
        .put("bytes_before", input.bytes())
        .put("bytes", run.best().bytes());
  }

  private static ObjectNode event(String name) {
    return Json.object().put("event", name).put("at", Instant.now().toString());
  }
}
