package dev.irreduce.reducer.internal.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Optional;

/** The files of a run, those that were asked for. */
record OutputFiles(Optional<Path> output, Optional<Path> folder) {
  static OutputFiles of(Path output, Path folder) {
    return new OutputFiles(Optional.of(output), Optional.of(folder));
  }

  ObjectNode addTo(ObjectNode event) {
    output.ifPresent(path -> event.put("output", path.toString()));
    folder.ifPresent(path -> event.put("run_dir", path.toString()));
    return event;
  }
}
