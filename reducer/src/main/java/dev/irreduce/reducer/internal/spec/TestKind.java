package dev.irreduce.reducer.internal.spec;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Optional;

/**
 * A kind of test, with what the user gave for it. To add one, write a record that implements {@link
 * ProcessKind}, give it a {@code JsonTypeName}, and list it in {@code Job.KINDS}.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
public interface TestKind {
  /** Refuses settings that do not go with this kind. */
  default void validate(TestSpec test) {}

  /** The user's command line, if the test is one. */
  default Optional<List<String>> commandLine() {
    return Optional.empty();
  }

  /**
   * Whether the test launches the program as a kernel. It then passes the original arguments
   * whatever a candidate declares, and can supply the input itself.
   */
  default boolean launchesKernel() {
    return false;
  }

  /** Whether the test is only a compiler, so that calls cannot disturb each other. */
  default boolean isOnlyACompiler(TestSpec test) {
    return false;
  }

  /** Whether the test runs a compiler's passes, so that a crash reproducer or log is its input. */
  default boolean replaysLogs() {
    return false;
  }
}
