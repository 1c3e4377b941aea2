package dev.irreduce.reducer;

import java.nio.file.Path;

/** What became of a manifest's variants. Only this library implements the interface. */
public interface AblationResult extends Report {
  /** The id of the variant that is the result; {@code baseline} if none was kept. */
  String chosen();

  /** The run folder. {@link Reducer#resume} reduces the chosen variant from there. */
  Path evidence();
}
