package dev.irreduce.oracles.internal.oracle;

import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.tool.OptTool;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How to read a test. Every setting has a default. */
public final class OracleSettings {
  Interesting interesting = Interesting.AUTO;
  @Nullable Pattern match;
  @Nullable Signal signal;
  @Nullable Set<Tag> tags;
  @Nullable Duration timeout;
  @Nullable String cleanup;
  @Nullable OptTool verifier;
  @Nullable OutputTest output;
  long memoryLimit = Long.MAX_VALUE;
  boolean launchesKernel;
  Probes probes = Probes.NONE;
  public Consumer<String> notes = note -> {};

  /** Texts that take knowledge of the IR to make. */
  public interface Probes {
    Probes NONE = new Probes() {};

    /**
     * The input with its stores removed and its results constant, with the expectation for that.
     */
    default Optional<Submission> hollow() {
      return Optional.empty();
    }

    /**
     * The text with its ops inside one module, so that all of it is verified before what follows.
     */
    default byte[] enclosed(byte[] text) {
      return text;
    }
  }

  public OracleSettings interesting(Interesting value) {
    interesting = value;
    return this;
  }

  /** Text that the output must hold. */
  public OracleSettings match(@Nullable Pattern value) {
    match = value;
    return this;
  }

  /** A property of the test's output, in place of a failure. */
  public OracleSettings output(OutputTest value) {
    output = value;
    return this;
  }

  /** The kind of failure that the input must show. */
  public OracleSettings signal(@Nullable Signal value) {
    signal = value;
    return this;
  }

  /** The kinds of edit to allow, in place of those that suit the signal. */
  public OracleSettings tags(@Nullable Set<Tag> value) {
    tags = value;
    return this;
  }

  /** For each call; by default ten times what the input took. */
  public OracleSettings timeout(@Nullable Duration value) {
    timeout = value;
    return this;
  }

  /** A shell command to run after each timeout. */
  public OracleSettings cleanup(@Nullable String value) {
    cleanup = value;
    return this;
  }

  /** A tool that says whether a text is valid. */
  public OracleSettings verifier(@Nullable OptTool value) {
    verifier = value;
    return this;
  }

  /** The most resident bytes that a call's processes may hold together. */
  public OracleSettings memoryLimit(long value) {
    memoryLimit = value;
    return this;
  }

  /**
   * Says that the test runs the program, so that a failure which is no compiler's is a wrong
   * result.
   */
  public OracleSettings launchesKernel(boolean value) {
    launchesKernel = value;
    return this;
  }

  public OracleSettings probes(Probes value) {
    probes = value;
    return this;
  }

  /** Where remarks for the user go. It may be called from another thread. */
  public OracleSettings notes(Consumer<String> value) {
    notes = value;
    return this;
  }
}
