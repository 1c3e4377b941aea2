package dev.irreduce.reducer.internal.cli;

import dev.irreduce.oracles.TestCommand;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.search.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Notices what is no longer as it was when a run began. */
final class Changes {
  private Changes() {}

  /** Empty for what cannot be read twice, or at all. */
  static String hashOf(Path file) throws IOException {
    return Files.isRegularFile(file) && Files.isReadable(file) ? Hashes.of(file) : "";
  }

  /** Why a new request is not the one that a run was started with, if it is not. */
  static Optional<String> between(RunHeader old, RunHeader now) {
    if (!old.input().hash().equals(now.input().hash())
        || !old.input().name().equals(now.input().name())) {
      return Optional.of("the input has changed");
    }
    if (!old.options().equals(now.options())) {
      return Optional.of("the options have changed");
    }
    return old.test().hash().equals(now.test().hash())
        ? Optional.empty()
        : Optional.of("the oracle has changed");
  }

  /**
   * Refuses to go on with a run whose input file has been edited. One that is gone is no matter.
   */
  static void requireSameInput(Run run) throws IOException {
    RunHeader.Subject input = run.header().input();
    String now = input.file().isPresent() ? hashOf(input.file().orElseThrow()) : "";
    Failure.require(
        now.isEmpty() || input.fileHash().isEmpty() || now.equals(input.fileHash()),
        "the input, "
            + input.file().map(Path::toString).orElse("")
            + ", has changed since this run began. To reduce the new text, type the command again."
            + " To go on with the old text, of which the run has a copy, move that file away"
            + " first.");
  }

  /** What has become of a run's oracle, if this is no longer it. */
  static Optional<String> ofOracle(Run run, TestCommand test) throws IOException {
    return hashOf(test.program()).equals(run.header().test().hash())
        ? Optional.empty()
        : Optional.of("the oracle, " + test.program() + ", has changed since this run began");
  }

  /** Refuses to go on with another oracle, whose answers would be mixed with the old one's. */
  static void requireSameOracle(Run run, TestCommand test) throws IOException {
    Optional<String> change = ofOracle(run, test);
    Path copy = run.folder().resolve(Run.ORACLE);
    Failure.require(
        change.isEmpty(),
        change.orElse("")
            + ". Put the old one back"
            + (Files.exists(copy) ? " from " + copy : "")
            + ", or start a new run from the best result so far, "
            + run.header().output());
  }

  /** The recorded variables that now have another value. */
  static List<String> ofEnvironment(RunHeader header) {
    Map<String, String> now = RunHeader.relevant(System.getenv());
    return Stream.concat(now.keySet().stream(), header.environment().keySet().stream())
        .distinct()
        .filter(name -> !Objects.equals(now.get(name), header.environment().get(name)))
        .sorted()
        .toList();
  }
}
