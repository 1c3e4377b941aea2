package dev.irreduce.reducer;

import dev.irreduce.oracles.Failure;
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

  /**
   * The input's failure as a value; empty for an oracle in Java, or if only the exit status or a
   * matched text shows it.
   *
   * @since 0.2.0
   */
  Optional<Failure> failure();

  /**
   * The conditions under which both the input and the result pass, one for each control. Each
   * completes the sentence "Passes if". There are none if the cause was not checked.
   *
   * @since 0.2.0
   */
  List<String> passesIf();

  /**
   * The command that shows the failure on the result, with {@code {}} for its path. For a pipeline
   * it has only the passes that are left. It is empty for an oracle in Java and for Triton's tests.
   *
   * @since 0.2.0
   */
  List<String> command();

  /** How often the oracle ran, with calibration, the opt tool and the calls before a resume. */
  int calls();

  /** For an {@link ExternalOracle#pipeline}, the passes that are left; otherwise none. */
  List<String> passes();

  /** The run folder, if one was asked for. */
  Optional<Path> evidence();
}
