package dev.irreduce.reducer;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The end of a reduction. Only this library implements the interface. */
public interface Reduction extends Report {
  /** The smallest program that the oracle accepted. */
  Program program();

  /** Why it ended. */
  Ending ending();

  /** For an ending other than a fixpoint, what happened. */
  String reason();

  /** The weakest tag among the edits that led to the program. */
  Tag tag();

  /** What identifies the input's failure. */
  String signature();

  /** How often the oracle ran, with calibration, the opt tool and the calls before a resume. */
  int calls();

  /** For an {@link ExternalOracle#pipeline}, the passes that are left; otherwise none. */
  List<String> passes();

  /** The run folder, if one was asked for. */
  Optional<Path> evidence();
}
