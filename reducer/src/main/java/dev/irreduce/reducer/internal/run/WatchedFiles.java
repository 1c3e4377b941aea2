package dev.irreduce.reducer.internal.run;

import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.CalibratedWrapper;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.judge.Control;
import dev.irreduce.reducer.internal.spec.TestOracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Notices that one of the test's files has changed while the run goes on. Each call is then
 * inconclusive, so the search waits for the old file to come back, and stops if it does not.
 */
final class WatchedFiles {
  /** As they were when the run began. */
  private final Map<Path, String> hashes = new TreeMap<>();

  /**
   * The size and time of each file when it last had its hash. They spare hashing a compiler after
   * each call.
   */
  private final Map<Path, Map<String, Object>> stamps = new HashMap<>();

  /** Watches files that have just been found to have these hashes. */
  WatchedFiles(Map<String, String> hashesByPath) throws IOException {
    for (Map.Entry<String, String> file : hashesByPath.entrySet()) {
      Path path = Path.of(file.getKey());
      hashes.put(path, file.getValue());
      stamps.put(path, stamp(path));
    }
  }

  private static Map<String, Object> stamp(Path file) throws IOException {
    return Files.readAttributes(file, "size,lastModifiedTime,fileKey");
  }

  private synchronized boolean hasChanged(Path file) {
    try {
      Map<String, Object> now = stamp(file);
      if (!now.equals(stamps.get(file)) && !Hashes.of(file).equals(hashes.get(file))) {
        return true;
      }
      stamps.put(file, now);
      return false;
    } catch (IOException gone) {
      return true;
    }
  }

  /** The outcome of a call that has just ended, unless a file has changed. */
  private Outcome checked(Outcome outcome) {
    return outcome.verdict() == Verdict.INCONCLUSIVE
        ? outcome
        : hashes.keySet().stream()
            .filter(this::hasChanged)
            .findFirst()
            .map(file -> Outcome.of(Verdict.INCONCLUSIVE, ResumeChecks.changed(file)))
            .orElse(outcome);
  }

  /** The same oracle and controls, with the files checked after each call. */
  TestOracles watching(TestOracles plain) {
    return new TestOracles(
        new Watched(plain.oracle()),
        watching(plain.controls()),
        watching(plain.alternatives()),
        plain.evaluator());
  }

  private List<Control> watching(List<Control> controls) {
    return controls.stream()
        .map(
            control ->
                new Control(
                    control.condition(),
                    candidate -> checked(control.oracle().judge(candidate)),
                    control.variant()))
        .toList();
  }

  /** An oracle whose answers are checked. */
  final class Watched implements CalibratedWrapper {
    private final Calibrated oracle;

    private Watched(Calibrated oracle) {
      this.oracle = oracle;
    }

    @Override
    public Outcome judge(Candidate candidate) throws InterruptedException {
      return checked(oracle.judge(candidate));
    }

    @Override
    public Outcome confirm(Candidate candidate) throws InterruptedException {
      return checked(oracle.confirm(candidate));
    }

    @Override
    public Optional<Oracle> validityCheck() {
      return oracle.validityCheck().map(check -> candidate -> checked(check.judge(candidate)));
    }

    @Override
    public Calibrated assumingValid() {
      return new Watched(oracle.assumingValid());
    }

    @Override
    public Calibrated inner() {
      return oracle;
    }
  }
}
