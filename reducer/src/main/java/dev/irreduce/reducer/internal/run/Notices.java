package dev.irreduce.reducer.internal.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.parser.internal.view.Views;
import dev.irreduce.reducer.Listener;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.judge.Proposal;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells the user's listeners what happens, and writes the same as the JSON events of
 * docs/evidence.md.
 */
public final class Notices implements Journal.Listener {
  private final List<Listener> listeners;
  private final @Nullable Consumer<String> events;

  Notices(JavaParts parts) {
    listeners = parts.listeners();
    events = parts.events();
  }

  /** The start of an event's line. */
  static ObjectNode event(String name) {
    return Json.object().put("event", name).put("at", Instant.now().toString());
  }

  synchronized void started(OutputFiles files, String signature, int ops, int bytes, int calls) {
    emit(
        () ->
            files
                .addTo(event("start"))
                .put("signature", signature)
                .put("call", calls)
                .put("ops", ops)
                .put("bytes", bytes));
    listeners.forEach(listener -> listener.started(ops, bytes, calls));
  }

  @Override
  public synchronized void attempted(Attempt attempt, Proposal proposal) {
    emit(() -> event(attempt.kept() ? "step" : "attempt").setAll(Json.tree(attempt)));
    listeners.forEach(listener -> listener.attempted(attempt));
    if (attempt.kept()) {
      listeners.forEach(listener -> listener.improved(Views.of(proposal.program())));
    }
  }

  public synchronized void progress(String activity, int done, int total) {
    listeners.forEach(listener -> listener.progressed(activity, done, total));
  }

  public synchronized void note(String message) {
    emit(() -> event("note").put("message", message).put("warning", false));
    listeners.forEach(listener -> listener.note(message));
  }

  public synchronized void warn(String message) {
    emit(() -> event("note").put("message", message).put("warning", true));
    listeners.forEach(listener -> listener.warning(message));
  }

  private void emit(Supplier<ObjectNode> event) {
    if (events != null) {
      events.accept(event.get().toString());
    }
  }
}
