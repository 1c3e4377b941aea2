package dev.irreduce.reducer.internal.spec;

import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.pipeline.DumpLog;
import java.util.Optional;
import java.util.function.Consumer;

/** A kind of test that takes its input and its settings from its compiler's log. */
public interface LogReader {
  /** The IR to reduce, and the test with the settings that the log records. */
  record Reading(Source ir, TestKind test) {}

  /** Reads a file. The result is empty if that is not a log of this compiler. */
  Optional<Reading> read(DumpLog log, Consumer<String> notes);
}
